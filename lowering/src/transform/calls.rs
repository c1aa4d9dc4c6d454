//! Calls. The object becomes the first argument, a reference an address, and a class argument with a copy constructor
//! or destructor a temporary of the caller's [ABI 3.1.2].
//!
//! ```text
//! shape.rename(name);      struct Text temporary;
//!                          Text__copy_ctor(&temporary, &name);
//!                          Shape__rename(&shape, &temporary);
//!                          Text__dtor(&temporary);
//! ```

use glassc_frontend::program::{self as cpp, FunctionName, FunctionProperties, Order};

use super::builder::{Builder, Object, Role};
use super::evaluation_order::Timing;
use super::shorthand::nothing;
use crate::ir::{Call, Callee, Expr, ExprKind, FunctionId, Origin, Reason, Span, Type, TypeId, Unwind};
use crate::mangle::Variant;
use crate::unit::{Routine, Runtime};

/// What is called, once its object has been evaluated.
pub(super) struct Target {
    pub callee: Callee,
    pub signature: TypeId,
    pub nothrow: bool,
}

impl Builder<'_, '_> {
    /// `result` is the address for a result that is returned in memory.
    pub fn call(&mut self, call: &cpp::Call, result: Option<Expr>, span: Span) -> Expr {
        let (target, mut arguments) = match &call.callee {
            &cpp::Callee::Function(function) => {
                let arguments = self.arguments(&call.arguments, call.order);
                let function = self.unit.function(function, Variant::Complete);
                (self.direct(function), arguments)
            }
            cpp::Callee::Pointer(pointer) => self.indirect_call(pointer, call),
            cpp::Callee::Method { object, function, .. } if self.program[*function].is(FunctionProperties::TRIVIAL) => {
                return self.call_trivial_member(object, *function, call);
            }
            cpp::Callee::Method { object, function, is_virtual } => {
                self.method_call(object, *function, *is_virtual, call)
            }
            cpp::Callee::MethodPointer { object, pointer } => self.method_pointer_call(object, pointer, call),
        };
        if let cpp::Callee::Function(function) | cpp::Callee::Method { function, .. } = call.callee {
            self.explain_call(function, &call.arguments, span);
        }
        if let Some(result) = result {
            if self.is_for_view() {
                self.because(Reason::ResultArgument);
            }
            arguments.insert(0, result);
        }
        let stream = self.is_insertion(&target, &arguments).then(|| self.keep("stream", arguments.remove(0)));
        arguments.splice(..0, stream.clone());
        let outer = std::mem::replace(&mut self.span, span);
        let mut value = self.traced_call(call, target, arguments);
        if let Some(stream) = stream {
            self.run(std::mem::replace(&mut value, stream));
        }
        self.span = outer;
        value
    }

    /// The library's `<<` gives back its stream [ostream.formatted], so a chain of them reads as a row of statements
    /// and not as a nest of calls. Only a manipulator of the user's may give back another.
    fn is_insertion(&self, target: &Target, arguments: &[Expr]) -> bool {
        let (&Callee::Direct(callee), [stream, inserted]) = (&target.callee, arguments) else { return false };
        let module = &self.unit.module;
        let is_plain = match (&inserted.kind, module.types.element(inserted.ty)) {
            (&ExprKind::Function(manipulator), _) => module.functions[manipulator].symbol.origin == Origin::Library,
            (_, pointee) => !pointee.is_some_and(|pointee| matches!(module.types[pointee], Type::Function(_))),
        };
        is_plain
            && module.links.functions[callee].is_some_and(|callee| self.unit.stream_verb(callee) == Some("insert"))
            && stream.ty == module.signature(callee).result
    }

    fn indirect_call(&mut self, pointer: &cpp::Expr, call: &cpp::Call) -> (Target, Vec<Expr>) {
        let types = &self.program.types;
        let function_type = types.pointee(pointer.ty).unwrap_or(pointer.ty);
        let mut arguments = self.arguments_after(|builder| builder.operand(pointer), &call.arguments, call.order);
        let (pointer, signature) = (arguments.remove(0), self.unit.ty(function_type));
        let callee = match pointer.kind {
            ExprKind::Function(function) => Callee::Direct(function),
            _ => Callee::Indirect(pointer),
        };
        let nothrow = types.signature(function_type).is_some_and(|signature| signature.is_noexcept);
        (Target { callee, signature, nothrow }, arguments)
    }

    fn method_call(
        &mut self,
        object: &cpp::Expr,
        function: cpp::FunctionId,
        is_virtual: bool,
        call: &cpp::Call,
    ) -> (Target, Vec<Expr>) {
        let is_dispatched = is_virtual && !self.is_final_overrider(function, object);
        let lower_this = |builder: &mut Self| {
            let this = builder.operand(object);
            if is_dispatched { builder.repeatable("object", this) } else { this }
        };
        let mut arguments = self.arguments_after(lower_this, &call.arguments, call.order);
        self.trace_assignment(function, &mut arguments);
        if is_dispatched {
            self.trace_virtual_call(function, Variant::Complete, &mut arguments);
            return (self.dispatch(arguments[0].clone(), function, Variant::Complete), arguments);
        }
        if is_virtual {
            self.because(Reason::KnownDynamicType);
        }
        let function = self.unit.function(function, Variant::Complete);
        (self.direct(function), arguments)
    }

    fn call_trivial_member(&mut self, object: &cpp::Expr, function: cpp::FunctionId, call: &cpp::Call) -> Expr {
        if self.program[function].name == FunctionName::Destructor {
            self.discard(object);
            return nothing();
        }
        let Some(class) = self.traced_class(object.ty) else {
            return self.assign_bits(object, &call.arguments[0], call.order);
        };
        let mut arguments = self.arguments_after(|builder| builder.operand(object), &call.arguments, call.order);
        self.trace_assignment(function, &mut arguments);
        let ty = self.class_type(class);
        let target = Object { place: self.deref(arguments[0].clone(), ty), role: Role::OverlappingMember };
        self.copy_bits(target, arguments.swap_remove(1), class);
        arguments.swap_remove(0)
    }

    pub fn arguments(&mut self, arguments: &[cpp::Expr], order: Order) -> Vec<Expr> {
        self.evaluate_arguments(None::<fn(&mut Self) -> Expr>, arguments, order)
    }

    /// The arguments with one more before them: the object, or the pointer that is called.
    pub fn arguments_after(
        &mut self,
        head: impl FnOnce(&mut Self) -> Expr,
        arguments: &[cpp::Expr],
        order: Order,
    ) -> Vec<Expr> {
        self.evaluate_arguments(Some(head), arguments, order)
    }

    /// A lowered call goes from right to left, so whatever C++ wants before its right neighbour counts as late.
    fn evaluate_arguments(
        &mut self,
        mut head: Option<impl FnOnce(&mut Self) -> Expr>,
        arguments: &[cpp::Expr],
        order: Order,
    ) -> Vec<Expr> {
        let mut operands = self.operands();
        let is_forward = order == Order::LeftToRight;
        let early_head = head.take_if(|_| is_forward || order == Order::CalleeFirst);
        let leading = usize::from(early_head.is_some());
        if let Some(head) = early_head {
            let value = head(self);
            self.add_operand(&mut operands, value, Timing::Late);
        }
        for step in 0..arguments.len() {
            let value = self.argument(&arguments[if is_forward { step } else { arguments.len() - 1 - step }]);
            let timing = match order {
                Order::LeftToRight => Timing::Late,
                Order::RightToLeft => Timing::InTurn,
                Order::CalleeFirst | Order::Unspecified => self.argument_timing(&value),
            };
            self.add_operand(&mut operands, value, timing);
        }
        if let Some(head) = head {
            let value = head(self);
            self.add_operand(&mut operands, value, Timing::InTurn);
        }
        let mut values = if order == Order::Unspecified || (order == Order::CalleeFirst && leading == 0) {
            self.settle_unordered(operands)
        } else {
            self.settle(operands)
        };
        if !is_forward {
            values[leading..].reverse();
        }
        values
    }

    fn argument(&mut self, argument: &cpp::Expr) -> Expr {
        if argument.is_glvalue() || !self.unit.is_passed_by_address(argument.ty) {
            return self.operand(argument);
        }
        let temporary = self.materialize(argument, Reason::ArgumentTemporary);
        self.address(temporary)
    }

    pub fn direct(&self, function: FunctionId) -> Target {
        let declared = &self.unit.module.functions[function];
        Target { callee: Callee::Direct(function), signature: declared.ty, nothrow: declared.nothrow }
    }

    pub fn call_target(&mut self, target: Target, arguments: Vec<Expr>) -> Expr {
        let Target { callee, signature, nothrow } = target;
        let unwind = if nothrow { Unwind::Never } else { self.unwind() };
        let call = Call { callee, signature, arguments, unwind, span: self.span };
        Expr::new(ExprKind::Call(Box::new(call)), self.types().signature(signature).result)
    }

    pub fn call_function(&mut self, function: FunctionId, arguments: Vec<Expr>) -> Expr {
        self.call_target(self.direct(function), arguments)
    }

    pub fn call_runtime(&mut self, runtime: Runtime, arguments: Vec<Expr>) -> Expr {
        let function = self.unit.routine(Routine::Runtime(runtime));
        self.call_function(function, arguments)
    }

    pub fn run_runtime(&mut self, runtime: Runtime, arguments: Vec<Expr>) {
        let call = self.call_runtime(runtime, arguments);
        self.run(call);
    }

    /// `if (condition) runtime();`, for a function that throws.
    pub fn fail_if(&mut self, condition: Expr, runtime: Runtime) {
        let failure = self.block_of(|builder| builder.run_runtime(runtime, Vec::new()));
        self.emit_if(condition, failure);
    }
}
