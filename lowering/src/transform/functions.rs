//! Member functions become plain functions, and what C++ passes invisibly becomes a parameter.
//!
//! ```text
//! Text Shape::label(Text prefix) const      struct Text *Shape__label(struct Text *result,
//!                                               const struct Shape *this, struct Text *prefix)
//! ```

use glassc_frontend::program::{self as cpp, FunctionName};

use super::builder::{Action, Builder, Lifetime, Object, Role};
use super::exceptions::HandlerEnd;
use super::variables::Holds;
use crate::ir::{Expr, LocalId, StmtKind};
use crate::mangle::Variant;

impl Builder<'_, '_> {
    pub fn define_function(&mut self, function: cpp::FunctionId, variant: Variant) {
        let arguments = self.declare_parameters(function, variant);
        self.explain_function(function);
        match &self.program[function].body {
            Some(body) if variant == Variant::Deleting => self.define_deleting_destructor(function, body),
            Some(body) => self.lower_body(function, body),
            None => self.define_trivial_member(function, arguments),
        }
    }

    /// Declares all parameters, and returns the values of those that C++ shows.
    pub fn declare_parameters(&mut self, function: cpp::FunctionId, variant: Variant) -> Vec<Expr> {
        let program = self.program;
        let (declared, signature) = (&program[function], program.signature(function));
        if self.unit.module.signature(self.function).has_result_pointer {
            let (pointer, ty) = (self.hidden_parameter("result"), self.unit.ty(signature.result));
            self.frame.result = Some((self.deref(pointer, ty), signature.result));
        }
        if let Some(class) = declared.this_class() {
            self.frame.this = Some(self.hidden_parameter("this"));
            self.frame.vtt = self.unit.takes_vtt(class, variant).then(|| self.hidden_parameter("vtt"));
            let is_special = declared.is_constructor_or_destructor();
            let is_complete = is_special && variant != Variant::Base && self.program.has_virtual_bases(class);
            self.frame.complete_class = is_complete.then_some(class);
            self.frame.is_constructor_or_destructor = is_special;
        }
        let variables = declared.body.as_ref().map_or(&[][..], |body| &body.parameters);
        let is_by_members = declared.special.is_some() || declared.is(cpp::FunctionProperties::DEFAULTED);
        let mut arguments = Vec::new();
        for (index, &ty) in signature.parameters.iter().enumerate() {
            let local = self.parameter(if is_by_members { "other" } else { "argument" });
            if let Some(&variable) = variables.get(index) {
                let is_indirect = program.types.is_reference(ty) || self.unit.is_passed_by_address(ty);
                self.bind_variable(variable, local, if is_indirect { Holds::Address } else { Holds::Value });
            }
            arguments.push(self.local_place(local).read());
        }
        arguments
    }

    pub fn hidden_parameter(&mut self, name: &str) -> Expr {
        let local = self.parameter(name);
        self.body.locals[local].synthetic = name != "this";
        self.local_place(local).read()
    }

    fn parameter(&mut self, name: &str) -> LocalId {
        let ty = self.unit.module.signature(self.function).parameters[self.body.parameters.len()];
        let local = self.new_local(name, ty);
        self.body.parameters.push(local);
        local
    }

    pub fn this(&self) -> Expr {
        self.frame.this.clone().expect("analysis allows `this` only in a member function")
    }

    /// `*this`, which in a constructor or destructor may be a base of something larger.
    pub fn this_object(&mut self, class: cpp::ClassId) -> Object {
        let ty = self.class_type(class);
        let is_complete = self.frame.complete_class.is_some();
        let role = if is_complete { Role::Complete } else { Role::Base { vtt: self.frame.vtt.clone() } };
        Object { place: self.deref(self.this(), ty), role }
    }

    pub fn lower_body(&mut self, function: cpp::FunctionId, body: &cpp::Body) {
        let declared = &self.program[function];
        if self.program.signature(function).is_noexcept {
            self.push_cleanup(Action::Terminate, Lifetime::Unwinding, None);
        }
        self.trace_unwinding(function);
        // A destructor's first step is its event.
        if declared.name != FunctionName::Destructor {
            self.trace_line(false);
        }
        self.choose_named_result(body);
        let lower = |builder: &mut Self| {
            builder.scope(body.span, |builder| {
                match (declared.name, declared.class()) {
                    (FunctionName::Constructor, Some(class)) => builder.construct_parts(class, body),
                    (FunctionName::Destructor, Some(class)) => builder.begin_destruction(class),
                    _ if body.coroutine.is_some() => builder.begin_coroutine(function),
                    _ => {}
                }
                builder.statements(&body.statements);
                builder.trace_end(body.span);
            });
        };
        let end = if declared.is_constructor_or_destructor() { HandlerEnd::Rethrow } else { HandlerEnd::GoOn };
        self.try_block(|builder| builder.try_block(lower, &body.handlers, end), &body.guards, HandlerEnd::GoOn);
        self.check_end(function, body);
        if let Some((result, _)) = self.frame.result.clone().filter(|_| self.is_reachable(&self.block)) {
            let result = self.address(result);
            self.emit(StmtKind::Return(Some(result)));
        }
    }

    /// A trivial member needs a body only if its address is taken, and only an assignment operator has an address.
    fn define_trivial_member(&mut self, function: cpp::FunctionId, mut arguments: Vec<Expr>) {
        if let (Some(class), Some(source)) = (self.program[function].class(), arguments.pop()) {
            let target = self.this_object(class);
            self.copy_bits(target, source, class);
            self.emit(StmtKind::Return(Some(self.this())));
        }
    }
}
