//! The `__builtin_` and `__atomic_` functions of GNU C++ that headers and programs rely on.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};

use super::operand::OverloadSet;
use crate::sema::prelude::*;

#[derive(Clone, Copy)]
enum Known {
    /// An operation whose operands and result have fixed types.
    Fixed(Builtin, Type, &'static [Type]),
    VariadicList(Builtin, usize),
    Overflowing(BinaryOperator),
    Atomic(Builtin),
    /// An atomic compare-and-exchange that takes the expected value itself.
    CompareAndSwap,
    /// Yields its first operand.
    Identity,
    /// Only evaluates its first operand.
    Hint,
    Addressof,
    IsConstant,
    Infinity(Type),
    NotANumber(Type),
    Line,
    File,
    Function,
}

/// The C functions that can be called as built-ins without their header: the result, then the parameters, each a
/// letter for `v`oid, `i`nt, `z` size, `p` void pointer, `P` to const, `s` char pointer, `S` to const, `.` variadic.
const C_FUNCTIONS: &[(&str, &str)] = &[
    ("abort", "v"),
    ("ffs", "ii"),
    ("free", "vp"),
    ("malloc", "pz"),
    ("memchr", "pPiz"),
    ("memcmp", "iPPz"),
    ("memcpy", "ppPz"),
    ("memmove", "ppPz"),
    ("memset", "ppiz"),
    ("printf", "iS."),
    ("puts", "iS"),
    ("raise", "ii"),
    ("snprintf", "iszS."),
    ("strchr", "sSi"),
    ("strcmp", "iSS"),
    ("strcpy", "ssS"),
    ("strlen", "zS"),
    ("strncmp", "iSSz"),
];

/// Answers `__has_builtin`.
pub fn has_builtin(name: &str) -> bool {
    let is_c_function =
        name.strip_prefix("__builtin_").is_some_and(|name| C_FUNCTIONS.iter().any(|&(known, _)| known == name));
    is_c_function || known(name).is_some() || crate::type_trait::TypeTrait::ALL.iter().any(|known| known.text() == name)
}

fn known(name: &str) -> Option<Known> {
    if let Some(operation) = name.strip_prefix("__atomic_") {
        return atomic(operation).map(Known::Atomic);
    }
    if let Some(operation) = name.strip_prefix("__sync_") {
        return match operation {
            "bool_compare_and_swap" => Some(Known::CompareAndSwap),
            "synchronize" => Some(Known::Atomic(Builtin::AtomicFence)),
            "lock_test_and_set" => Some(Known::Atomic(Builtin::AtomicExchange)),
            _ => atomic(&operation.replacen("_and_", "_", 1)).map(Known::Atomic),
        };
    }
    let name = name.strip_prefix("__builtin_")?;
    let counting = |operation, stem: &str| {
        let operand: &[Type] = match name.strip_prefix(stem)? {
            "" => &[Type::UNSIGNED],
            "l" | "ll" => &[Type::UNSIGNED_LONG],
            _ => return None,
        };
        Some(Known::Fixed(operation, Type::INT, operand))
    };
    Some(match name {
        "va_start" => Known::VariadicList(Builtin::VaStart, 1),
        "va_end" => Known::VariadicList(Builtin::VaEnd, 1),
        "va_copy" => Known::VariadicList(Builtin::VaCopy, 2),
        "unreachable" => Known::Fixed(Builtin::Unreachable, Type::VOID, &[]),
        "trap" => Known::Fixed(Builtin::Trap, Type::VOID, &[]),
        "alloca" => Known::Fixed(Builtin::Alloca, Type::VOID_POINTER, &[Type::SIZE]),
        "is_constant_evaluated" => Known::Fixed(Builtin::IsConstantEvaluated, Type::BOOL, &[]),
        "bswap16" => Known::Fixed(Builtin::SwapBytes, Type::UNSIGNED_SHORT, &[Type::UNSIGNED_SHORT]),
        "bswap32" => Known::Fixed(Builtin::SwapBytes, Type::UNSIGNED, &[Type::UNSIGNED]),
        "bswap64" => Known::Fixed(Builtin::SwapBytes, Type::UNSIGNED_LONG, &[Type::UNSIGNED_LONG]),
        "add_overflow" => Known::Overflowing(BinaryOperator::Add),
        "sub_overflow" => Known::Overflowing(BinaryOperator::Subtract),
        "mul_overflow" => Known::Overflowing(BinaryOperator::Multiply),
        "expect" | "launder" | "assume_aligned" => Known::Identity,
        "prefetch" => Known::Hint,
        "addressof" => Known::Addressof,
        "LINE" => Known::Line,
        "FILE" => Known::File,
        "FUNCTION" => Known::Function,
        "constant_p" => Known::IsConstant,
        "inf" | "huge_val" => Known::Infinity(Type::DOUBLE),
        "inff" | "huge_valf" => Known::Infinity(Type::FLOAT),
        "infl" | "huge_vall" => Known::Infinity(Type::LONG_DOUBLE),
        "nan" | "nans" => Known::NotANumber(Type::DOUBLE),
        "nanf" | "nansf" => Known::NotANumber(Type::FLOAT),
        "nanl" | "nansl" => Known::NotANumber(Type::LONG_DOUBLE),
        _ => {
            return counting(Builtin::CountLeadingZeros, "clz")
                .or(counting(Builtin::CountTrailingZeros, "ctz"))
                .or(counting(Builtin::CountOnes, "popcount"));
        }
    })
}

fn atomic(operation: &str) -> Option<Builtin> {
    let (name, yields_old) = match operation {
        "load_n" => return Some(Builtin::AtomicLoad),
        "store_n" => return Some(Builtin::AtomicStore),
        "exchange_n" => return Some(Builtin::AtomicExchange),
        "compare_exchange_n" => return Some(Builtin::AtomicCompareExchange),
        "thread_fence" | "signal_fence" => return Some(Builtin::AtomicFence),
        _ => operation
            .strip_prefix("fetch_")
            .map(|name| (name, true))
            .or(operation.strip_suffix("_fetch").map(|name| (name, false)))?,
    };
    let operator = match name {
        "add" => BinaryOperator::Add,
        "sub" => BinaryOperator::Subtract,
        "and" => BinaryOperator::BitAnd,
        "or" => BinaryOperator::BitOr,
        "xor" => BinaryOperator::BitXor,
        _ => return None,
    };
    Some(Builtin::AtomicUpdate { operator, yields_old })
}

impl<'a> Sema<'a> {
    /// The call, if the name is that of a built-in function.
    pub(super) fn builtin_call(
        &mut self,
        name: Name,
        arguments: &'a [tree::Expr<'a>],
        span: Span,
    ) -> Result<Option<Expr>> {
        let Some(known) = known(self.program.names.text(name)) else {
            let Some(function) = self.c_function(name) else {
                if ["__builtin_", "__sync_", "__atomic_"]
                    .iter()
                    .any(|prefix| self.program.names.text(name).starts_with(prefix))
                {
                    fail!(self, span, "the built-in function '{}' is not supported", self.show(name));
                }
                return Ok(None);
            };
            let found = Found { members: [Declared::new(Entity::Function(function), 0)].into(), ..Found::default() };
            let arguments = self.operands(arguments)?;
            return self
                .call_overloads(OverloadSet::new(FunctionName::Identifier(name), found, span), arguments, span)
                .map(Some);
        };
        let mut arguments = self
            .operands(arguments)?
            .into_iter()
            .map(|argument| self.value_of(argument))
            .collect::<Result<Vec<_>>>()?;
        let (operation, result, parameters) = match (known, arguments.first()) {
            (Known::Fixed(operation, result, parameters), _) => (operation, result, parameters.to_vec()),
            (Known::VariadicList(operation, count), _) => (operation, Type::VOID, vec![self.va_list_pointer(); count]),
            (Known::Overflowing(operator), _) => {
                let ty = self.operated_type(arguments.get(2), span)?;
                let mut fits = |operand: &Expr| {
                    self.silently(|sema| sema.check_narrowing(&Operand::Value(operand.clone()), ty)).is_ok()
                };
                if !arguments[..2].iter().all(&mut fits) {
                    return self.mixed_overflow(operator, arguments, ty, span).map(Some);
                }
                (Builtin::Overflowing(operator), Type::BOOL, vec![ty, ty, self.program.types.pointer(ty)])
            }
            (Known::CompareAndSwap, _) if arguments.len() == 3 => {
                let ty = self.operated_type(arguments.first(), span)?;
                let expected = self.copy_initialize(ty, Operand::Value(arguments[1].clone()))?;
                let expected = Expr { category: Category::Lvalue, ..self.glvalue(expected)? };
                arguments[1] = self.address_of(expected, span)?;
                self.atomic_signature(Builtin::AtomicCompareExchange, arguments.first(), span)?
            }
            (Known::CompareAndSwap, _) => fail!(self, span, "'{}' needs 3 arguments", self.show(name)),
            (Known::Atomic(Builtin::AtomicFence), _) => (Builtin::AtomicFence, Type::VOID, Vec::new()),
            (Known::Atomic(operation), pointer) => self.atomic_signature(operation, pointer, span)?,
            (Known::Infinity(ty), _) => {
                return Ok(Some(Self::float_constant(
                    ty,
                    [Single::INFINITY.to_bits(), Double::INFINITY.to_bits(), X87DoubleExtended::INFINITY.to_bits()],
                    span,
                )));
            }
            (Known::NotANumber(ty), _) => {
                return Ok(Some(Self::float_constant(
                    ty,
                    [Single::NAN.to_bits(), Double::NAN.to_bits(), X87DoubleExtended::NAN.to_bits()],
                    span,
                )));
            }
            (Known::Line | Known::File | Known::Function, _) => return self.source_place(known, span).map(Some),
            (_, None) => fail!(self, span, "'{}' needs an argument", self.show(name)),
            (Known::Identity, Some(first)) => return self.rvalue(first.clone()).map(Some),
            (Known::Hint, Some(first)) => {
                return Ok(Some(Self::converted(Conversion::ToVoid, self.rvalue(first.clone())?, Type::VOID)));
            }
            (Known::Addressof, Some(first)) => return self.address_of(first.clone(), span).map(Some),
            (Known::IsConstant, Some(first)) => {
                let is_constant = self.rvalue(first.clone()).is_ok_and(|value| self.try_evaluate(&value).is_ok());
                return Ok(Some(self.convert_arithmetic(Self::boolean(is_constant, span), Type::INT)));
            }
        };
        if arguments.len() < parameters.len() {
            fail!(self, span, "'{}' needs {} arguments", self.show(name), parameters.len());
        }
        let operands = arguments
            .into_iter()
            .zip(parameters)
            .map(|(argument, ty)| self.copy_initialize(ty, Operand::Value(argument)))
            .collect::<Result<_>>()?;
        Ok(Some(Expr::prvalue(ExprKind::Builtin(operation, operands), result, span)))
    }

    /// Where the call stands or, in a default argument, the call that uses it.
    fn source_place(&mut self, part: Known, span: Span) -> Result<Expr> {
        let site = self.context.default_argument.and(self.context.point).map_or(span, |point| self.point_span(point));
        let sources = &self.program.sources;
        let (file, line) =
            sources.resolve(site).map_or(("", 0), |(file, range)| sources.file(file).presumed_line(range.start));
        let text = match part {
            Known::File => file.to_owned(),
            Known::Function => self.bodies.last().map_or(String::new(), |body| self.plain_name(body.function)),
            _ => return Ok(Expr::prvalue(ExprKind::Integer(line.into()), Type::INT, span)),
        };
        let literal = self.string_of(text.as_bytes(), Type::CHAR, span);
        self.rvalue(literal)
    }

    /// An overflow check whose operands do not fit its result computes in 128 bits:
    /// `({ __int128 exact = (unsigned __int128)a + b; (*result = exact) != exact; })`.
    fn mixed_overflow(&mut self, operator: BinaryOperator, arguments: Vec<Expr>, ty: Type, span: Span) -> Result<Expr> {
        let Ok([left, right, result]) = <[Expr; 3]>::try_from(arguments) else {
            fail!(self, span, "an overflow check needs 3 arguments");
        };
        if ![left.ty, right.ty, ty].into_iter().all(|ty| self.is_integer_like(ty) && self.program.size_of(ty) <= 8) {
            fail!(self, span, "an overflow check on mixed types needs integers of at most 64 bits");
        }
        self.block_with_value(span, |sema| {
            let [left, right] =
                [left, right].map(|operand| sema.copy_initialize(Type::UNSIGNED_INT128, Operand::Value(operand)));
            let exact = ExprKind::Binary(operator, Box::new(left?), Box::new(right?));
            let (name, exact) = (sema.intern("exact"), Expr::prvalue(exact, Type::UNSIGNED_INT128, span));
            let exact = sema.hidden_variable(name, Type::INT128, Init::Copy(Operand::Value(exact)), span)?;
            let target = sema.dereference(result, span)?;
            let stored = sema.builtin_assignment(target, Operand::Value(exact.clone()), span)?;
            sema.builtin_binary(Operator::NotEqual, stored, exact, span).map(Some)
        })
    }

    fn float_constant(ty: Type, [single, double, extended]: [u128; 3], span: Span) -> Expr {
        let bits = match ty {
            Type::FLOAT => single,
            Type::DOUBLE => double,
            _ => extended,
        };
        Expr::prvalue(ExprKind::Float(bits), ty, span)
    }

    /// The integer or pointer type that an operand points to.
    fn operated_type(&mut self, pointer: Option<&Expr>, span: Span) -> Result<Type> {
        let pointer = pointer.map(|pointer| self.program.types.decay(pointer.ty));
        match pointer.and_then(|pointer| self.program.types.pointee(pointer)) {
            Some(ty) if self.program.integer_kind(ty).is_some() || self.program.types.pointee(ty).is_some() => {
                Ok(ty.unqualified())
            }
            _ => fail!(self, span, "this built-in function needs a pointer to an integer or to a pointer"),
        }
    }

    fn atomic_signature(
        &mut self,
        operation: Builtin,
        pointer: Option<&Expr>,
        span: Span,
    ) -> Result<(Builtin, Type, Vec<Type>)> {
        let ty = self.operated_type(pointer, span)?;
        if self.program.size_of(ty) > 8 {
            fail!(self, span, "atomic operations on more than 8 bytes are not supported");
        }
        let pointer = self.program.types.decay(pointer.ok_or(Failed)?.ty);
        Ok(match operation {
            Builtin::AtomicLoad => (operation, ty, vec![pointer]),
            Builtin::AtomicStore => (operation, Type::VOID, vec![pointer, ty]),
            Builtin::AtomicCompareExchange => {
                (operation, Type::BOOL, vec![pointer, self.program.types.pointer(ty), ty])
            }
            Builtin::AtomicUpdate { .. } if self.program.types.pointee(ty).is_some() => {
                (operation, ty, vec![pointer, Type::PTRDIFF])
            }
            _ => (operation, ty, vec![pointer, ty]),
        })
    }

    /// The function `f` of `__builtin_f`.
    fn c_function(&mut self, builtin: Name) -> Option<FunctionId> {
        let text = self.program.names.text(builtin).strip_prefix("__builtin_")?.to_owned();
        let name = self.intern(&text);
        if let Some(&Entity::Function(function)) = self.declarations.extern_c.get(&name) {
            return Some(function);
        }
        let letters = C_FUNCTIONS.iter().find(|&&(known, _)| known == text)?.1;
        let decode = |letter| match letter {
            'v' => Type::VOID,
            'i' => Type::INT,
            'z' => Type::SIZE,
            _ => {
                let pointee = if matches!(letter, 'p' | 'P') { Type::VOID } else { Type::CHAR };
                self.program.types.pointer(if letter.is_ascii_uppercase() {
                    pointee.with(Qualifiers::CONST)
                } else {
                    pointee
                })
            }
        };
        let types: Vec<_> = letters.trim_end_matches('.').chars().map(decode).collect();
        let signature = Signature {
            is_variadic: letters.ends_with('.'),
            is_noexcept: true,
            ..Signature::new(types[0], &types[1..])
        };
        let global = self.scopes.of_namespace(NamespaceId::GLOBAL);
        let function = self.add_implicit_function(
            FunctionName::Identifier(name),
            global,
            signature,
            FunctionProperties::EXTERN_C,
            Span::default(),
        );
        self.declarations.extern_c.insert(name, Entity::Function(function));
        Some(function)
    }

    /// The one instruction of inline assembly that is accepted becomes the signal that it raises.
    pub(super) fn breakpoint(&mut self, span: Span) -> Result<Expr> {
        const SIGTRAP: i128 = 5;
        let name = self.intern("__builtin_raise");
        let callee = Callee::Function(self.c_function(name).ok_or(Failed)?);
        let arguments = vec![Expr::prvalue(ExprKind::Integer(SIGTRAP), Type::INT, span)];
        Ok(Expr::prvalue(
            ExprKind::Call(Box::new(Call { callee, arguments, order: Order::CalleeFirst })),
            Type::INT,
            span,
        ))
    }

    fn va_list_pointer(&mut self) -> Type {
        self.program.types.decay(self.declarations.va_list.unwrap_or(Type::VOID))
    }

    pub(super) fn va_arg(&mut self, list: &'a tree::Expr<'a>, written: &tree::TypeId<'a>, span: Span) -> Result<Expr> {
        let (pointer, list, ty) = (self.va_list_pointer(), self.operand(list)?, self.type_id(written)?.unqualified());
        self.require_object_type(ty, written.span)?;
        let is_plain = self.class_of(ty).map_or(self.program.types.is_scalar(ty), |class| {
            self.program[class].is(ClassProperties::TRIVIAL_FOR_CALLS)
        });
        if !is_plain {
            fail!(
                self,
                written.span,
                "'va_arg' of '{}' is not supported: it is not a scalar or a plain struct",
                self.show(ty)
            );
        }
        Ok(Expr::prvalue(ExprKind::Builtin(Builtin::VaArg, vec![self.copy_initialize(pointer, list)?]), ty, span))
    }
}
