//! The calls into the library that the trace follows. They go by the names that the standard gives, so they are the
//! same under both libraries.

use glassc_frontend::operator::Operator;
use glassc_frontend::program::{self as cpp, ClassId, ClassProperties, FunctionName, FunctionProperties, TypeKind};

use super::text;
use crate::describe::{self, kinds::Kind};
use crate::ir::{Expr, Place, TypeId};
use crate::transform::builder::{Builder, Lifetime};
use crate::transform::calls::Target;
use crate::transform::shorthand::{boolean, nothing};
use crate::unit::Runtime;

/// The members that can make a vector, a string or a hash table grow.
const GROWING: &str = "append append_range assign emplace emplace_back insert insert_or_assign insert_range \
    operator+= operator= push_back rehash replace reserve resize shrink_to_fit try_emplace";

impl Builder<'_, '_> {
    /// Makes a call, with the hooks around it that it may need.
    pub fn traced_call(&mut self, call: &cpp::Call, target: Target, mut arguments: Vec<Expr>) -> Expr {
        let (cpp::Callee::Method { object, function, .. }, true) = (&call.callee, self.is_tracing()) else {
            return self.call_target(target, arguments);
        };
        let (function, this) = (*function, usize::from(self.types().signature(target.signature).has_result_pointer));
        let (container, allocated) = (self.growing_container(function), self.allocated_type(function));
        let is_transfer = self.transfer_source(function).is_some();
        if container.is_none() && allocated.is_none() && !is_transfer {
            return self.call_target(target, arguments);
        }
        self.keep_all(&mut arguments);
        let mark = self.top;
        if let Some(class) = container {
            self.announce_call(function, class, object, arguments[this].clone());
        }
        let value = self.call_target(target, arguments.clone());
        let value = if value.ty == TypeId::VOID {
            self.run(value);
            nothing()
        } else {
            self.declare_as("result", value).read()
        };
        self.retire(mark);
        if container.is_some() {
            self.run_runtime(Runtime::TraceCalled, Vec::new());
        }
        if let Some(element) = allocated {
            let arguments = vec![value.clone(), self.description_of(element), arguments[1].clone()];
            self.run_runtime(Runtime::TraceAllocated, arguments);
        } else if is_transfer {
            self.trace_transfer(function, arguments[this].clone(), arguments[this + 1].clone());
        }
        value
    }

    /// The shape of a string, a container or a smart pointer, unless this function is one of its own workings.
    fn library_shape(&self, class: ClassId) -> Option<Kind> {
        let kind_of = |class: ClassId| {
            let has_resources = self.program.destructor_of(self.program[class].ty).is_some();
            (has_resources && !self.program[class].span.is_users())
                .then(|| describe::describe(self.program, self.program[class].ty).kind)
        };
        let kind =
            kind_of(class).filter(|kind| !matches!(kind, Kind::Class | Kind::Union | Kind::Array | Kind::Wrapper))?;
        let own_class =
            self.unit.module.links.functions[self.function].and_then(|function| self.program[function].class());
        let is_pointer = |kind| matches!(kind, Kind::UniquePointer | Kind::SharedPointer | Kind::WeakPointer);
        let is_within =
            own_class.is_some_and(|own| own == class || (is_pointer(kind) && kind_of(own).is_some_and(is_pointer)));
        (!is_within).then_some(kind)
    }

    fn growing_container(&self, function: cpp::FunctionId) -> Option<ClassId> {
        let (class, name) = (self.program[function].class()?, self.program[function].name);
        let can_grow = || GROWING.split_whitespace().any(|growing| growing == self.program.unqualified_name_text(name));
        match self.library_shape(class)? {
            Kind::Vector => can_grow(),
            Kind::String => self.span.is_users() && can_grow(),
            Kind::HashTable => {
                self.span.is_users() && (can_grow() || name == FunctionName::Operator(Operator::Subscript))
            }
            _ => false,
        }
        .then_some(class)
    }

    fn announce_call(&mut self, function: cpp::FunctionId, class: ClassId, object: &cpp::Expr, this: Expr) {
        let program = self.program;
        let written = Some(program.sources.text(object.span)).filter(|it| object.span.is_users() && !it.contains('\n'));
        let element = describe::describe(program, program[class].ty)
            .element
            .filter(|_| self.library_shape(class) == Some(Kind::Vector));
        let is_trivial =
            |class: ClassId| program[class].is(ClassProperties::TRIVIAL_COPY | ClassProperties::TRIVIAL_DESTRUCTOR);
        let relocation = match element.map(|element| program.types.class(element)) {
            Some(class) if class.is_none_or(is_trivial) => "copied bit by bit",
            Some(Some(class)) if !self.is_traced(class) => "taken to the new buffer",
            _ => "",
        };
        let name = program.unqualified_name_text(program[function].name);
        let arguments =
            vec![this, self.described(class), text(&written.unwrap_or_default()), text(&name), text(relocation)];
        self.run_runtime(Runtime::TraceCall, arguments);
        let end = self.runtime_action(Runtime::TraceCalled, Vec::new());
        self.push_cleanup(end, Lifetime::Unwinding, None);
    }

    /// What an allocator's `allocate(count)` gives room for, where the library calls it [allocator.requirements].
    fn allocated_type(&self, function: cpp::FunctionId) -> Option<cpp::Type> {
        let (program, signature) = (self.program, self.program.signature(function));
        let is_allocate =
            matches!(program[function].name, FunctionName::Identifier(name) if program.names.text(name) == "allocate");
        let is_request = is_allocate && !self.span.is_users() && signature.parameters.first() == Some(&cpp::Type::SIZE);
        program.types.pointee(signature.result).filter(|element| is_request && !element.is_void())
    }

    /// For a constructor or an assignment from another object of its kind, that one's type and whether it is moved from.
    fn transfer_source(&self, function: cpp::FunctionId) -> Option<(cpp::Type, bool)> {
        let (program, declared) = (self.program, &self.program[function]);
        let can_transfer =
            matches!(declared.name, FunctionName::Constructor | FunctionName::Operator(Operator::Assign));
        let &[parameter] = &*program.signature(function).parameters else { return None };
        let class = declared.class().filter(|_| can_transfer && !declared.is(FunctionProperties::TRIVIAL))?;
        let source = self.unit.complete_class(program.types.referent(parameter)?)?;
        let is_move = matches!(program.types.kind(parameter), TypeKind::RvalueReference(_));
        let is_pointer = |class| {
            matches!(self.library_shape(class), Some(Kind::UniquePointer | Kind::SharedPointer | Kind::WeakPointer))
        };
        let is_alike = source == class && (self.is_traced(class) || self.library_shape(class).is_some());
        let changes_a_state = is_move || declared.name != FunctionName::Constructor;
        ((is_alike && changes_a_state) || (is_pointer(class) && is_pointer(source)))
            .then_some((program[source].ty, is_move))
    }

    /// After a `std::function` has been made from a `source`, whose type it will not tell.
    pub(super) fn trace_callable(&mut self, class: ClassId, function: &Expr, source: cpp::Type) {
        let types = &self.program.types;
        let is_target = types.class(source).map_or(types.pointee(source).is_some(), |source| source != class);
        let is_function = || describe::describe(self.program, self.program[class].ty).kind == Kind::Callable;
        if is_target && !self.program[class].span.is_users() && is_function() {
            let arguments = vec![function.clone(), self.description_of(source)];
            self.run_runtime(Runtime::TraceCallable, arguments);
        }
    }

    /// After a call has built its result. `lock()` and the pointer casts make an owner without copying one.
    pub fn trace_shared_result(&mut self, result: &Place, ty: cpp::Type, call: &cpp::Call) {
        let (cpp::Callee::Function(function) | cpp::Callee::Method { function, .. }) = call.callee else { return };
        let is_into_library = self.is_tracing() && self.span.is_users() && !self.program[function].span.is_users();
        let class = self.program.types.class(ty).filter(|_| is_into_library);
        if class.and_then(|class| self.library_shape(class)) == Some(Kind::SharedPointer) {
            let arguments = vec![self.address(result.clone()), self.description_of(ty)];
            self.run_runtime(Runtime::TraceShared, arguments);
        }
    }

    /// After the call of a constructor or an assignment operator.
    pub(super) fn trace_transfer(&mut self, function: cpp::FunctionId, target: Expr, source: Expr) {
        if let (Some((source_type, is_move)), Some(class)) =
            (self.transfer_source(function), self.program[function].class())
        {
            let arguments =
                vec![target, self.described(class), source, self.description_of(source_type), boolean(is_move)];
            self.run_runtime(Runtime::TraceTransfer, arguments);
        }
    }

    /// Until `build` has run, the words of a string or a container mean nothing.
    pub fn trace_library_birth(&mut self, place: &Place, ty: cpp::Type, build: impl FnOnce(&mut Self)) {
        let class = self.program.types.class(ty).filter(|_| self.is_tracing() && self.span.is_users());
        if class.is_none_or(|class| self.program[class].span.is_users()) {
            return build(self);
        }
        let (address, description) = (self.address(place.clone()), self.description_of(ty));
        self.run_runtime(Runtime::TraceLifeless, vec![address.clone(), description.clone(), boolean(false)]);
        build(self);
        self.run_runtime(Runtime::TraceMade, vec![address, description]);
    }

    /// The destructor of a string or a container has run, so its words mean nothing any more.
    pub fn trace_release(&mut self, place: Place, ty: cpp::Type) {
        let class = self.program.types.class(ty).filter(|_| self.is_tracing() && self.span.is_users());
        if class.is_some_and(|class| !self.is_traced(class)) {
            let arguments = vec![self.address(place), self.description_of(ty), boolean(true)];
            self.run_runtime(Runtime::TraceLifeless, arguments);
        }
    }
}
