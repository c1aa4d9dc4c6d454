//! Calls of GNU's built-in functions.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};

use super::builtin_names::{Known, SpecialFloat, known};
use crate::literal::{self, Number};
use crate::sema::prelude::*;
use crate::type_trait::TypeTrait;

impl<'a> Sema<'a> {
    /// The call, if the name is that of a built-in function.
    pub(super) fn builtin_call(
        &mut self,
        name: Name,
        arguments: &'a [tree::Expr<'a>],
        span: Span,
    ) -> Result<Option<Expr>> {
        let Some(known) = known(self.program.names.text(name)) else {
            return self.c_function_call(name, arguments, span);
        };
        let arguments = self.operands(arguments)?.into_iter().map(|argument| self.value_of(argument));
        let arguments = arguments.collect::<Result<_>>()?;
        self.known_call(known, name, arguments, span).map(Some)
    }

    pub(in crate::sema) fn is_builtin_name(&self, name: Name) -> bool {
        ["__builtin_", "__sync_", "__atomic_"].iter().any(|prefix| self.program.names.text(name).starts_with(prefix))
    }

    fn c_function_call(&mut self, name: Name, arguments: &'a [tree::Expr<'a>], span: Span) -> Result<Option<Expr>> {
        let text = self.show(name);
        let Some(function) = text.strip_prefix("__builtin_").and_then(|name| self.c_function(name)) else {
            if self.is_builtin_name(name) {
                fail!(self, span, "the built-in function '{text}' is not supported");
            }
            return Ok(None);
        };
        let arguments = self.operands(arguments)?;
        self.call_function(function, arguments, span).map(Some)
    }

    pub(super) fn known_call(
        &mut self,
        known: Known,
        name: Name,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Result<Expr> {
        let (operation, result, parameters) = match (known, arguments.first()) {
            (Known::Fixed(operation, result, parameters), _) => (operation, result, parameters.to_vec()),
            (Known::VariadicList(operation, count), _) => (operation, Type::VOID, vec![self.va_list_pointer(); count]),
            (Known::Overflowing(operator), _) => {
                let ty = self.operated_type(arguments.get(2), span)?;
                let mut fits = |operand: &Expr| {
                    self.silently(|sema| sema.check_narrowing(&Operand::Value(operand.clone()), ty)).is_ok()
                };
                if !arguments[..2].iter().all(&mut fits) {
                    return self.mixed_overflow(operator, arguments, ty, span);
                }
                (Builtin::Overflowing(operator), Type::BOOL, vec![ty, ty, self.program.types.pointer(ty)])
            }
            (Known::Sse(operation), _) => {
                let mut types = self.sse_signature(operation);
                (Builtin::Sse(operation), types.remove(0), types)
            }
            (Known::Counting(operation), _) => return self.count_bits(operation, name, arguments, span),
            (Known::Shuffle, _) => return self.shuffle(arguments, span),
            (Known::ShuffleByConstants, _) => return self.shuffle_by_constants(arguments, span),
            (Known::Release, _) => {
                let signature = self.atomic_signature(Builtin::AtomicStore, arguments.first(), span)?;
                arguments.insert(1, self.zero_of(Type::INT, span));
                signature
            }
            (Known::CompareAndSwap { yields_old: true }, pointer) => {
                self.atomic_signature(Builtin::AtomicCompareAndSwap, pointer, span)?
            }
            (Known::CompareAndSwap { .. }, _) if arguments.len() == 3 => {
                let ty = self.operated_type(arguments.first(), span)?;
                let expected = self.copy_initialize(ty, Operand::Value(arguments[1].clone()))?;
                arguments[1] = self.address_of_temporary(expected)?;
                self.atomic_signature(Builtin::AtomicCompareExchange, arguments.first(), span)?
            }
            (Known::CompareAndSwap { .. }, _) => fail!(self, span, "'{}' needs 3 arguments", self.show(name)),
            (Known::Atomic(Builtin::AtomicFence), _) => (Builtin::AtomicFence, Type::VOID, Vec::new()),
            (Known::Atomic(operation), pointer) => self.atomic_signature(operation, pointer, span)?,
            (Known::AtomicObject(operation), _) => return self.atomic_object_call(operation, name, arguments, span),
            (Known::Classify(question), _) => return self.classify_number(question, name, arguments, span),
            (Known::Float(ty, value @ (SpecialFloat::QuietNan | SpecialFloat::SignalingNan)), Some(_)) => {
                return self.nan_with_payload(ty, value, arguments.swap_remove(0), span);
            }
            (Known::Float(ty, value), _) => return Ok(special_float(ty, value, span)),
            (Known::SourceLocation, _) => return self.source_location(span),
            (Known::Line | Known::File | Known::Function, _) => return self.source_place(known, span),
            (_, None) => fail!(self, span, "'{}' needs an argument", self.show(name)),
            (Known::Identity | Known::Expect | Known::Hint, Some(_)) => {
                let first = self.rvalue(arguments.remove(0))?;
                let value = match known {
                    Known::Expect => self.copy_initialize(Type::LONG, Operand::Value(first))?,
                    Known::Hint => Self::converted(Conversion::ToVoid, first, Type::VOID),
                    _ => first,
                };
                return self.after_unused(arguments, value);
            }
            (Known::Addressof, Some(_)) => return self.address_of(arguments.swap_remove(0), span),
            (Known::ObjectSize, Some(_)) => {
                let [_, kind] = &arguments[..] else { fail!(self, span, "'{}' needs 2 arguments", self.show(name)) };
                let kind = self.copy_initialize(Type::INT, Operand::Value(kind.clone()))?;
                let is_lower_bound = self.evaluate_integer(&kind, "the kind of size")? >= 2;
                return Ok(Self::size_constant(if is_lower_bound { 0 } else { u64::MAX }, span));
            }
            (Known::IsConstant, Some(first)) => {
                let is_constant = self.rvalue(first.clone()).is_ok_and(|value| self.try_evaluate(&value).is_ok());
                return Ok(self.convert_arithmetic(Self::boolean(is_constant, span), Type::INT));
            }
        };
        if arguments.len() < parameters.len() {
            fail!(self, span, "'{}' needs {} arguments", self.show(name), parameters.len());
        }
        // The second argument of `va_start` only names a parameter.
        let unused = Some(arguments.split_off(parameters.len())).filter(|_| operation != Builtin::VaStart);
        let operands = arguments
            .into_iter()
            .zip(parameters)
            .map(|(argument, ty)| self.copy_initialize(ty, Operand::Value(argument)))
            .collect::<Result<_>>()?;
        self.after_unused(
            unused.unwrap_or_default(),
            Expr::prvalue(ExprKind::Builtin(operation, operands), result, span),
        )
    }

    /// Hints and memory orders make no difference here, but they are evaluated as any argument is: from the right.
    fn after_unused(&mut self, unused: Vec<Expr>, value: Expr) -> Result<Expr> {
        let span = value.span;
        let mut effectful =
            unused.into_iter().filter(|it| !matches!(it.kind, ExprKind::Integer(_) | ExprKind::Named(..)));
        effectful
            .try_fold(value, |later, argument| Ok(Expr { span, ..Self::sequenced(self.discarded(argument)?, later) }))
    }

    /// The text is a number for the lowest bits. Any but a literal is left to the library.
    fn nan_with_payload(&mut self, ty: Type, kind: SpecialFloat, text: Expr, span: Span) -> Result<Expr> {
        let payload = match &text.kind {
            ExprKind::String(bytes) if bytes.is_empty() => return Ok(special_float(ty, kind, span)),
            ExprKind::String(bytes) if bytes[0].is_ascii_digit() => literal::parse_number(bytes).ok(),
            _ => None,
        };
        match (payload, kind) {
            (Some(Number::Integer { value, .. }), _) => Ok(float_with_payload(ty, kind, Some(value), span)),
            (_, SpecialFloat::QuietNan) => {
                let names = [(Type::FLOAT, "nanf"), (Type::DOUBLE, "nan"), (Type::LONG_DOUBLE, "nanl")];
                let name = names.iter().find(|(known, _)| *known == ty).map_or("nanf128", |(_, name)| name);
                self.call_c_function(name, vec![text], span)
            }
            _ => fail!(self, span, "a signalling NaN needs a string literal that holds a number"),
        }
    }

    fn source_place(&mut self, part: Known, span: Span) -> Result<Expr> {
        let site = self.call_site(span);
        let sources = &self.program.sources;
        let (file, line) =
            sources.resolve(site).map_or(("", 0), |(file, range)| sources.file(file).presumed_line(range.start));
        let text = match part {
            Known::File => sources.mapped_path(file),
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

    fn count_bits(&mut self, operation: Builtin, name: Name, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let kind = arguments.first().and_then(|operand| self.program.integer_kind(operand.ty));
        let Some(kind) = kind.filter(|kind| !kind.is_signed() && kind.size() <= 8 && arguments.len() == 1) else {
            fail!(self, span, "'{}' is supported for one unsigned argument of at most 64 bits", self.show(name));
        };
        let count =
            self.known_call(Known::Fixed(operation, Type::INT, &[Type::UNSIGNED_LONG]), name, arguments, span)?;
        if !matches!(operation, Builtin::CountLeadingZeros) {
            return Ok(count);
        }
        let added_zeros = Expr::prvalue(ExprKind::Integer((64 - 8 * kind.size()).into()), Type::INT, span);
        self.builtin_binary(Operator::Minus, count, added_zeros, span)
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
        let pointer = self.program.types.decay(pointer.ok_or(Failed)?.ty);
        Ok(match operation {
            Builtin::AtomicLoad => (operation, ty, vec![pointer]),
            Builtin::AtomicStore => (operation, Type::VOID, vec![pointer, ty]),
            Builtin::AtomicCompareExchange => {
                (operation, Type::BOOL, vec![pointer, self.program.types.pointer(ty), ty])
            }
            Builtin::AtomicCompareAndSwap => (operation, ty, vec![pointer, ty, ty]),
            Builtin::AtomicUpdate { .. } | Builtin::AtomicNand { .. } if self.program.types.pointee(ty).is_some() => {
                (operation, ty, vec![pointer, Type::PTRDIFF])
            }
            _ => (operation, ty, vec![pointer, ty]),
        })
    }

    pub(super) fn va_list_pointer(&mut self) -> Type {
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

    pub(super) fn bit_cast(
        &mut self,
        written: &tree::TypeId<'a>,
        source: &'a tree::Expr<'a>,
        span: Span,
    ) -> Result<Expr> {
        let (to, source) = (self.type_id(written)?.unqualified(), self.expression(source)?);
        for ty in [to, source.ty] {
            self.require_object_type(ty, span)?;
            if !self.answer(TypeTrait::IsTriviallyCopyable, ty, &[], span)? {
                fail!(self, span, "the bits of '{}' cannot be cast: it is not trivially copyable", self.show(ty));
            }
        }
        if self.program.size_of(to) != self.program.size_of(source.ty) {
            fail!(
                self,
                span,
                "the bits of '{}' do not make a '{}': their sizes differ",
                self.show(source.ty),
                self.show(to)
            );
        }
        let bits = ExprKind::Convert(Conversion::BitCast, Box::new(self.glvalue(source)?));
        self.copy_initialize(to, Operand::Value(Expr { category: Category::Xvalue, ..Expr::lvalue(bits, to, span) }))
    }
}

pub(super) fn special_float(ty: Type, value: SpecialFloat, span: Span) -> Expr {
    float_with_payload(ty, value, None, span)
}

fn float_with_payload(ty: Type, value: SpecialFloat, payload: Option<u128>, span: Span) -> Expr {
    fn bits<F: Float>(value: SpecialFloat, payload: Option<u128>) -> u128 {
        match value {
            SpecialFloat::Infinity => F::INFINITY.to_bits(),
            SpecialFloat::QuietNan => F::qnan(payload).to_bits(),
            SpecialFloat::LeastNormal => F::smallest_normalized().to_bits(),
            SpecialFloat::SignalingNan => F::snan(payload).to_bits(),
        }
    }
    let bits = match ty {
        Type::FLOAT => bits::<Single>(value, payload),
        Type::DOUBLE => bits::<Double>(value, payload),
        Type::FLOAT128 => bits::<Quad>(value, payload),
        _ => bits::<X87DoubleExtended>(value, payload),
    };
    Expr::prvalue(ExprKind::Float(bits), ty, span)
}
