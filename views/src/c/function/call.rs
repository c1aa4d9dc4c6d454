//! Calls, and the operations that gcc offers as built-in functions.

use glassc_lowering::ir::{
    BinaryOp, Call, Callee, Expr, ExprKind, Intrinsic, Item, Origin, Place, PlaceKind, Reason, Signature, Type, TypeId,
    Unwind, VectorOp,
};

use super::Printer;
use crate::c::code::{self, Code, Precedence};
use crate::c::unit::NOTHING;

const SEQUENTIALLY_CONSISTENT: &str = "__ATOMIC_SEQ_CST";

impl Printer<'_> {
    /// gcc evaluates arguments from right to left, as the lowered form does, but the callee before them.
    pub(super) fn call(&mut self, call: &Call) -> Code {
        let signature = self.unit.types.signature(call.signature);
        let operands: Vec<&Expr> = call.arguments.iter().rev().collect();
        let target = match &call.callee {
            Callee::Direct(_) => None,
            Callee::Indirect(target) | Callee::Virtual { vptr: target, .. } => Some(target),
        };
        let needs_guard = self.guards_each_call && call.unwind != Unwind::Never;
        let code = if needs_guard || self.are_entangled(&[operands.as_slice(), target.as_slice()].concat()) {
            self.in_order(&operands, |printer, saved| {
                let text = printer.apply(call, saved.iter().rev().map(|argument| argument.text.clone()).collect()).text;
                let guard = if needs_guard { printer.on_throw_call(call.unwind) + "; " } else { String::new() };
                Code::atom(guard + &text)
            })
        } else {
            let arguments = call.arguments.iter().enumerate().map(|(index, argument)| {
                if index < signature.parameters.len() { self.converted(argument) } else { self.promoted(argument) }
                    .item()
            });
            let arguments = arguments.collect();
            self.apply(call, arguments)
        };
        code.pointing_at(self.unit.pointee(signature.result))
    }

    fn apply(&mut self, call: &Call, mut arguments: Vec<String>) -> Code {
        let unit = self.unit;
        let signature = unit.types.signature(call.signature);
        for (argument, _) in
            arguments.iter_mut().zip(&signature.parameters).filter(|(_, ty)| unit.is_passed_as_nothing(**ty))
        {
            *argument = format!("({argument}, ({NOTHING}){{}})");
        }
        // Its declaration is not shown, and may be another source's.
        let is_librarys = |id| !unit.options.full && unit.module.symbol(Item::Function(id)).origin == Origin::Library;
        let (callee, is_typed) = match &call.callee {
            Callee::Direct(_) if let Some((index, name)) = self.called_object(call) => {
                arguments.remove(index);
                (Code::atom(name), true)
            }
            Callee::Direct(id) => {
                (Code::atom(&unit.functions[*id]), unit.module.functions[*id].ty == call.signature || is_librarys(*id))
            }
            Callee::Indirect(target) => {
                let code = self.value(target);
                let is_typed = code.pointee.is_some_and(|pointee| pointee.ty == call.signature);
                (code, is_typed)
            }
            Callee::Virtual { vptr, slot, .. } => {
                // Only gcc needs the cast.
                (self.value(vptr).suffixed(&format!("[{slot}].function")), !unit.options.full)
            }
        };
        let callee = if signature.variadic && signature.parameters.is_empty() {
            // No one prototype for `f(...)` suits both C17 and C23.
            let parameters = call.arguments.iter().map(|argument| unit.type_name(argument.ty)).collect();
            callee.cast(&unit.function_declaration(
                &Signature { variadic: false, ..signature.clone() },
                "(*)",
                parameters,
            ))
        } else if is_typed {
            callee
        } else {
            unit.cast_to_pointer(callee, call.signature)
        };
        Code::atom(code::list(&(callee.at_least(Precedence::Postfix) + "("), arguments, ")"))
    }

    /// An object such as `std::ranges::sort` passes for a function. Gives its place among the arguments, and its name.
    fn called_object(&self, call: &Call) -> Option<(usize, &str)> {
        let (&Callee::Direct(callee), unit) = (&call.callee, self.unit) else { return None };
        let reasons = &unit.module.functions[callee].reasons;
        let index = usize::from(reasons.contains(&Reason::ResultParameter));
        let ExprKind::Address(Place { kind: PlaceKind::Global(object), .. }) = call.arguments.get(index)?.kind else {
            return None;
        };
        let is_librarys = unit.module.globals[object].symbol.origin == Origin::Library;
        (!unit.options.full && is_librarys && reasons.contains(&Reason::LibraryFunctionObject))
            .then(|| (index, unit.globals[object].as_str()))
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Expr], ty: TypeId) -> Code {
        match intrinsic {
            Intrinsic::Vector(op) => return self.vector_operation(op, arguments, ty),
            Intrinsic::Assembly(index) => {
                return self.assembly(&self.unit.module.assemblies[index as usize], arguments);
            }
            _ => {}
        }
        let types = self.unit.types;
        let width = arguments.first().map_or(0, |first| types.size(first.ty));
        let sized = |stem: &str| format!("__builtin_{stem}{}", if width > 4 { "l" } else { "" });
        let mut printed: Vec<_> =
            arguments.iter().map(|argument| self.intrinsic_argument(intrinsic, argument)).collect();
        let name = match intrinsic {
            Intrinsic::MemoryCopy => "__builtin_memcpy".to_owned(),
            Intrinsic::MemorySet => "__builtin_memset".to_owned(),
            Intrinsic::VaStart => {
                printed.extend(self.body.parameters.last().map(|&last| self.locals[last].clone()));
                "__builtin_va_start".to_owned()
            }
            Intrinsic::VaArg => {
                printed.push(self.unit.type_name(ty));
                "__builtin_va_arg".to_owned()
            }
            Intrinsic::VaCopy => "__builtin_va_copy".to_owned(),
            Intrinsic::VaEnd => "__builtin_va_end".to_owned(),
            Intrinsic::AtomicLoad => atomic("load_n", &mut printed),
            Intrinsic::AtomicStore => atomic("store_n", &mut printed),
            Intrinsic::AtomicExchange => atomic("exchange_n", &mut printed),
            Intrinsic::AtomicCompareExchange => {
                printed.extend(["false", SEQUENTIALLY_CONSISTENT].map(str::to_owned));
                atomic("compare_exchange_n", &mut printed)
            }
            Intrinsic::AtomicFetch(op) => atomic(&format!("fetch_{}", verb(op)), &mut printed),
            Intrinsic::AtomicNand => atomic("fetch_nand", &mut printed),
            Intrinsic::AtomicFence => atomic("thread_fence", &mut printed),
            Intrinsic::CountLeadingZeros => sized("clz"),
            Intrinsic::CountTrailingZeros => sized("ctz"),
            Intrinsic::CountOnes => sized("popcount"),
            Intrinsic::SwapBytes => format!("__builtin_bswap{}", width * 8),
            Intrinsic::Overflow(op) => format!("__builtin_{}_overflow", verb(op)),
            Intrinsic::Alloca if self.pads.exist() => "ALLOCA".to_owned(),
            Intrinsic::Alloca => "__builtin_alloca".to_owned(),
            Intrinsic::StackMark => "__builtin_stack_save".to_owned(),
            Intrinsic::StackRelease => "__builtin_stack_restore".to_owned(),
            Intrinsic::Vector(_) | Intrinsic::Assembly(_) => unreachable!("it is printed above"),
            Intrinsic::Unreachable => "__builtin_unreachable".to_owned(),
            Intrinsic::Trap => "__builtin_trap".to_owned(),
        };
        Code::atom(code::list(&(name + "("), printed, ")"))
    }

    fn vector_operation(&mut self, op: VectorOp, arguments: &[Expr], ty: TypeId) -> Code {
        let mut values: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
        let items = |values: Vec<Code>| values.into_iter().map(Code::item).collect();
        match op {
            VectorOp::Compose => self.unit.vector(items(values), ty),
            VectorOp::Lane(index) => values.remove(0).suffixed(&format!("[{index}]")),
            VectorOp::Compare(op) => {
                let (symbol, precedence) = super::expression::operator(op);
                self.unit.cast(values.remove(0).infix(symbol, precedence, values.remove(0)), ty)
            }
            VectorOp::Shuffle => Code::atom(code::list("__builtin_shuffle(", items(values), ")")),
            VectorOp::Sse(operation) => {
                Code::atom(code::list(&format!("__builtin_ia32_{}(", operation.name()), items(values), ")"))
            }
        }
    }

    fn intrinsic_argument(&mut self, intrinsic: Intrinsic, argument: &Expr) -> String {
        match (intrinsic, &self.unit.types[argument.ty]) {
            (Intrinsic::MemoryCopy | Intrinsic::MemorySet | Intrinsic::Alloca, _) => self.converted(argument),
            (Intrinsic::VaStart | Intrinsic::VaArg | Intrinsic::VaCopy | Intrinsic::VaEnd, _) => {
                self.value(argument).cast("__builtin_va_list *").prefixed("*")
            }
            // The others are generic, and take their type from their pointers.
            (_, Type::Pointer { pointee, .. }) => self.exact_pointer(argument, *pointee),
            _ => self.value(argument),
        }
        .item()
    }
}

fn atomic(operation: &str, arguments: &mut Vec<String>) -> String {
    arguments.push(SEQUENTIALLY_CONSISTENT.to_owned());
    format!("__atomic_{operation}")
}

fn verb(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "add",
        BinaryOp::Subtract => "sub",
        BinaryOp::Multiply => "mul",
        BinaryOp::And => "and",
        BinaryOp::Or => "or",
        BinaryOp::Xor => "xor",
        other => unreachable!("no intrinsic takes {other:?}"),
    }
}
