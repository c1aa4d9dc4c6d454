//! The `throw(X)` specifications of C++14 and earlier become handlers around the function [except.unexpected].
//!
//! ```text
//! void f() throw(X) { body }      try { body } catch (X &) { throw; } catch (...) {
//!                                     try { std::unexpected(); } catch (X &) { throw; }
//!                                     catch (...) { std::terminate(); }
//!                                 }
//! ```

use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;
use crate::syntax::tree::ExceptionSpecification;

impl Sema<'_> {
    /// C++17 has no such specifications, and Visual C++ ignores them.
    pub(in crate::sema) fn enforces_exception_lists(&self) -> bool {
        self.options.standard < 2017 && !self.options.ms_extensions
    }

    pub(super) fn exception_guards(&mut self, specification: ExceptionSpecification) -> Result<Vec<Handler>> {
        let range = match specification {
            ExceptionSpecification::Dynamic(range) if self.enforces_exception_lists() => range,
            _ => return Ok(Vec::new()),
        };
        let (span, written) = (self.span_of(range), self.parse_types(range)?);
        let as_type =
            |written: Written| if let Some(TemplateArgument::Type(ty)) = written.resolved() { Some(ty) } else { None };
        let allowed: Vec<_> = self.written_arguments(written)?.into_iter().filter_map(as_type).collect();
        let mut refusal = self.call_of_std("terminate", span);
        // What the handler throws becomes a `bad_exception`, in case the list allows that.
        if let Some(Entity::Tag(ty)) = self.std_entity(Name::BAD_EXCEPTION) {
            let replacement = self.empty_part(ty, span)?;
            self.use_destructor(ty, span)?;
            let throw = Self::void_statement(ExprKind::Throw(Some(Box::new(replacement))), span);
            refusal = self.guarded(throw, &allowed, refusal)?;
        }
        let unexpected = self.call_of_std("unexpected", span);
        let second_chance = self.guarded(unexpected, &allowed, refusal)?;
        self.guards(&allowed, second_chance)
    }

    fn guarded(&mut self, body: Stmt, allowed: &[Type], otherwise: Stmt) -> Result<Stmt> {
        Ok(Stmt {
            span: body.span,
            kind: StmtKind::Try { body: vec![body], handlers: self.guards(allowed, otherwise)? },
        })
    }

    /// Handlers that let the allowed types pass.
    fn guards(&mut self, allowed: &[Type], otherwise: Stmt) -> Result<Vec<Handler>> {
        let (span, mut handlers) = (otherwise.span, Vec::new());
        for &ty in allowed {
            let referent = self.program.types.without_reference(ty);
            let caught = self.program.types.decay(referent);
            let reference = self.program.types.lvalue_reference(caught);
            let parameter = Some(self.caught_variable(reference, Name::EMPTY, span)?);
            handlers.push(Handler { parameter, body: vec![Self::void_statement(ExprKind::Throw(None), span)], span });
        }
        handlers.push(Handler { parameter: None, body: vec![otherwise], span });
        Ok(handlers)
    }

    /// Calls a function of the run-time library, whose header may not be included.
    fn call_of_std(&mut self, name: &str, span: Span) -> Stmt {
        let (name, std) = (FunctionName::Identifier(self.intern(name)), self.scopes.of_namespace(NamespaceId::STD));
        let signature = Signature::new(Type::VOID, &[]);
        let function = self.add_implicit_function(name, std, signature, FunctionProperties::NO_RETURN, Span::default());
        let call = Call { callee: Callee::Function(function), arguments: Vec::new(), order: Order::CalleeFirst };
        Self::void_statement(ExprKind::Call(Box::new(call)), span)
    }

    fn void_statement(kind: ExprKind, span: Span) -> Stmt {
        Stmt { kind: StmtKind::Expression(Expr::prvalue(kind, Type::VOID, span)), span }
    }
}
