//! Calls of what is not a named function: a pointer, a pointer to member, or an object [over.call.object].

use smallvec::SmallVec;

use crate::diagnostic::counted;
use crate::sema::convert::user::Allowed;
use crate::sema::overload::{Callable, Candidate, Request};
use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn call_through(
        &mut self,
        callee: Callee,
        signature: &Signature,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Result<Expr> {
        let (given, needed) = (arguments.len(), signature.parameters.len());
        if given < needed || (given > needed && !signature.is_variadic) {
            fail!(self, span, "this function takes {}, not {given}", counted(needed, "argument"));
        }
        let arguments = self.converted_arguments(&signature.parameters, arguments)?;
        self.observed.may_throw |= !signature.is_noexcept;
        self.observed.calls_non_trivial = true;
        self.call_result(Call { callee, arguments, order: Order::CalleeFirst }, signature.result, span)
    }

    pub(super) fn call_method_pointer(
        &mut self,
        operator: Operator,
        left: Expr,
        right: Expr,
        arguments: &'a [tree::Expr<'a>],
        span: Span,
    ) -> Result<Expr> {
        let (object, pointer, member) = self.member_pointer_operands(operator, left, right, span)?;
        let signature = self.program.types.signature(member).cloned().ok_or(Failed)?;
        if self.object_sequence(&object, self.pointed_class(pointer.ty)?, &signature).is_none() {
            fail!(
                self,
                span,
                "a member function of type '{}' cannot be called on a '{}'",
                self.show(member),
                self.show(object.ty)
            );
        }
        let arguments = self.operands(arguments)?;
        self.call_through(Callee::MethodPointer { object, pointer }, &signature, arguments, span)
    }

    /// Calls `operator()`, or the function that the object converts to [over.call.object].
    pub(in crate::sema) fn call_object(
        &mut self,
        object: Expr,
        class: ClassId,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Result<Expr> {
        let found = self.lookup_in(
            Some(Qualifier::Class(class)),
            FunctionName::Operator(Operator::Call),
            Declared::ANYWHERE,
            Filter::Any,
            span,
        )?;
        let request = Request { object: Some(&object), ..Request::new(&arguments, span) };
        let mut candidates = self.candidates(&found.members, &request);
        if self.program[class].closure.is_none() {
            for view in self.scalar_views(&object) {
                candidates.extend(self.surrogate(view, &object, &request));
            }
        }
        let candidate = self.resolve(candidates, &found.members, &request, |sema| match object.kind {
            // The algorithms of `std::ranges` are objects, but their users think of functions.
            ExprKind::Variable(variable) if sema.program[variable].span.is_system() && span.is_users() => {
                format!("'{}'", sema.show(object.span))
            }
            _ => format!("'operator()' in '{}'", sema.show(class)),
        })?;
        match candidate.callable {
            Callable::Surrogate(ty) => {
                let pointer = self.copy_initialize(ty, Operand::Value(object))?;
                self.call(Operand::Value(pointer), arguments, span)
            }
            _ => self.call_candidate(&candidate, Some(class), Some(object), arguments, Order::CalleeFirst, span),
        }
    }

    fn surrogate(&mut self, view: Type, object: &Expr, request: &Request<'_>) -> Option<Candidate> {
        let pointer = self.program.types.decay(view);
        let signature = self.program.types.signature(self.program.types.pointee(pointer)?)?.clone();
        let (given, needed) = (request.arguments.len(), signature.parameters.len());
        let mut conversions = SmallVec::from_elem(
            self.implicit_sequence(&Operand::Value(object.clone()), pointer, Allowed::Implicit)?,
            1,
        );
        self.argument_sequences(&signature, request, &mut conversions)
            .filter(|()| given == needed || (given > needed && signature.is_variadic))?;
        Some(Candidate::new(Callable::Surrogate(pointer), Declared::new(Entity::Poisoned, 0), conversions))
    }
}
