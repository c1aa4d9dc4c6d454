//! Labels, `switch`, and every statement that jumps [stmt.jump], [stmt.dcl].

use std::collections::BTreeMap;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

use crate::sema::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BarrierId(u32);
entity_impl!(BarrierId);

/// What no jump may enter from outside: the scope of an initialised variable, a `try` block or a handler.
#[derive(Clone, Copy)]
struct Barrier {
    variable: Option<VariableId>,
    span: Span,
    outer: Option<BarrierId>,
}

/// One end of a jump.
#[derive(Clone, Copy)]
struct Place {
    barrier: Option<BarrierId>,
    span: Span,
}

struct Switch {
    /// Absent if the condition had an error.
    ty: Option<Type>,
    start: Place,
    /// The first and last value of each case.
    cases: BTreeMap<i128, (i128, Span)>,
    has_default: bool,
}

#[derive(Default)]
pub(super) struct Jumps {
    pub barrier: Option<BarrierId>,
    pub loop_depth: u32,
    barriers: PrimaryMap<BarrierId, Barrier>,
    labels: FxHashMap<Name, (LabelId, Option<Place>)>,
    gotos: Vec<(Name, Place)>,
    switches: Vec<Switch>,
}

impl Jumps {
    pub fn add_barrier(&mut self, variable: Option<VariableId>, span: Span) {
        self.barrier = Some(self.barriers.push(Barrier { variable, span, outer: self.barrier }));
    }

    fn here(&self, span: Span) -> Place {
        Place { barrier: self.barrier, span }
    }

    fn crossed(&self, from: Place, to: Place) -> Option<Barrier> {
        let target = to.barrier?;
        let mut enclosing = std::iter::successors(from.barrier, |&barrier| self.barriers[barrier].outer);
        (enclosing.find(|&barrier| barrier <= target) != Some(target)).then(|| self.barriers[target])
    }
}

impl<'a> Sema<'a> {
    fn check_jump(&mut self, from: Place, to: Place) -> Result<()> {
        let Some(barrier) = self.body().jumps.crossed(from, to) else { return Ok(()) };
        let error = match barrier.variable {
            Some(variable) => Diagnostic::error(
                to.span,
                format!("jumping here skips the initialisation of '{}'", self.show(self.program[variable].name)),
            )
            .help("put braces around the variable and its uses"),
            None => Diagnostic::error(
                to.span,
                "nothing can jump into a 'try' block, a handler or a branch of a constant 'if'",
            ),
        };
        Err(self.report(error.note(from.span, "the jump starts here").note(barrier.span, "and passes this")))
    }

    fn label_named(&mut self, name: Name) -> &mut (LabelId, Option<Place>) {
        let (jumps, labels) = (
            &mut self.bodies.last_mut().expect("labels stand only in function bodies").jumps,
            &mut self.program.labels,
        );
        jumps.labels.entry(name).or_insert_with(|| (labels.push(name), None))
    }

    pub(super) fn label(&mut self, name: tree::Identifier) -> Result<StmtKind> {
        let here = self.body().jumps.here(name.span);
        let (label, place) = self.label_named(name.name);
        match (*label, place.replace(here)) {
            (_, Some(earlier)) => Err(self.reject_redefinition(name.span, earlier.span)),
            (label, None) => Ok(StmtKind::Label(label)),
        }
    }

    pub(super) fn goto(&mut self, name: tree::Identifier) -> StmtKind {
        let jumps = &mut self.body().jumps;
        jumps.gotos.push((name.name, jumps.here(name.span)));
        StmtKind::Goto(self.label_named(name.name).0)
    }

    pub(super) fn check_gotos(&mut self) {
        for (name, from) in std::mem::take(&mut self.body().jumps.gotos) {
            match self.label_named(name).1 {
                Some(to) => _ = self.check_jump(from, to),
                None => {
                    _ = self.report(Diagnostic::error(
                        from.span,
                        format!("this function has no label '{}'", self.show(name)),
                    ))
                }
            }
        }
    }

    pub(super) fn break_statement(&mut self, span: Span) -> Result<StmtKind> {
        let jumps = &self.body().jumps;
        if jumps.loop_depth == 0 && jumps.switches.is_empty() {
            fail!(self, span, "'break' can stand only inside a loop or a 'switch'");
        }
        Ok(StmtKind::Break)
    }

    pub(super) fn continue_statement(&mut self, span: Span) -> Result<StmtKind> {
        if self.body().jumps.loop_depth == 0 {
            fail!(self, span, "'continue' can stand only inside a loop");
        }
        Ok(StmtKind::Continue)
    }

    pub(super) fn switch_statement(&mut self, condition: TokenRange, body: TokenRange) -> Result<StmtKind> {
        let what = ("the value of a 'switch'", "an integer or an enumeration");
        let value = self.tested_value(condition).and_then(|value| {
            let ty = value.ty;
            let convert =
                |sema: &mut Self| sema.convert_to_some(value, what, |sema, ty| sema.program.integer_kind(ty).is_some());
            self.amending(convert, |sema, error| error.help_if_any(sema.advice_for_switch(ty)))
        });
        let (ty, span) = (value.as_ref().ok().map(|value| self.promoted_type(value.ty)), self.span_of(condition));
        let jumps = &mut self.body().jumps;
        jumps.switches.push(Switch { ty, start: jumps.here(span), cases: BTreeMap::new(), has_default: false });
        let body = self.substatement(body);
        self.body().jumps.switches.pop();
        let value = value?;
        let promoted = if let TypeKind::Enum(id) = self.kind(value.ty) {
            self.program[id].promoted
        } else {
            self.promoted_type(value.ty)
        };
        Ok(StmtKind::Switch { value: self.convert_arithmetic(value, promoted), body })
    }

    /// Checks that the enclosing `switch` can jump here.
    fn enclosing_switch(&mut self, span: Span) -> Result<&mut Switch> {
        let jumps = &self.body().jumps;
        let (start, here) = (jumps.switches.last().map(|switch| switch.start), jumps.here(span));
        let Some(start) = start else { fail!(self, span, "this label can stand only inside a 'switch'") };
        // One skipped initialisation is reported once, not at every later case.
        self.check_jump(start, here).inspect_err(|_| self.body().jumps.barrier = start.barrier)?;
        self.body().jumps.switches.last_mut().ok_or(Failed)
    }

    pub(super) fn case_label(
        &mut self,
        written: &'a tree::Expr<'a>,
        last: Option<&'a tree::Expr<'a>>,
    ) -> Result<StmtKind> {
        let ty = self.enclosing_switch(written.span)?.ty.ok_or(Failed)?;
        let first = self.case_value(written, ty)?;
        let last = last.map_or(Ok(first), |last| self.case_value(last, ty))?;
        let (Some(first), Some(last)) = (first, last) else { return Ok(StmtKind::Default) };
        let cases = &mut self.enclosing_switch(written.span)?.cases;
        if let Some((_, &(_, earlier))) = cases.range(..=last).next_back().filter(|&(_, &(end, _))| end >= first) {
            return Err(self.report(
                Diagnostic::error(written.span, "the 'switch' already has a case for this value").note(earlier, "here"),
            ));
        }
        cases.insert(first, (last, written.span));
        Ok(StmtKind::Case { first, last })
    }

    /// Gives nothing for a dependent one.
    fn case_value(&mut self, written: &'a tree::Expr<'a>, ty: Type) -> Result<Option<i128>> {
        let value = self.unevaluated(|sema| {
            let operand = sema.operand(written)?;
            if matches!(&operand, Operand::Value(value) if sema.program.types.is_floating(value.ty)) {
                fail!(sema, written.span, "a 'case' needs an integer");
            }
            sema.check_constant_narrowing(&operand, ty)?;
            sema.copy_initialize(ty, operand)
        })?;
        (self.dependence_of(&value) == Dependence::None)
            .then(|| self.evaluate_integer(&value, "the value of a 'case'"))
            .transpose()
    }

    pub(super) fn default_label(&mut self, span: Span) -> Result<StmtKind> {
        if std::mem::replace(&mut self.enclosing_switch(span)?.has_default, true) {
            fail!(self, span, "the 'switch' already has a 'default'");
        }
        Ok(StmtKind::Default)
    }

    pub(super) fn return_statement(&mut self, written: Option<&'a tree::Expr<'a>>, span: Span) -> Result<StmtKind> {
        let (function, operand) = (self.body().function, written.map(|written| self.operand(written)).transpose()?);
        let declared = self.body().declared_result;
        if self.is_first_phase() && self.check_return(declared, operand.as_ref()) {
            return Ok(StmtKind::Return { value: None, named_value: None });
        }
        let is_name = written.is_some_and(tree::Expr::is_name);
        let init = Init::Copy(match operand {
            // Since C++23 such a name is an xvalue to a reference, and to `decltype((name))`.
            Some(Operand::Value(value))
                if self.options.standard >= 2023
                    && is_name
                    && self.is_movable_local(&value)
                    && (self.program.types.is_reference(declared)
                        || declared == Type::DECLTYPE_AUTO
                            && written.is_some_and(|it| matches!(it.kind, tree::ExprKind::Parenthesized(_)))) =>
            {
                Operand::Value(Self::as_xvalue(value))
            }
            operand => operand.unwrap_or_else(|| Operand::Value(Self::nothing(span))),
        });
        self.deduce_result_from(&init, written, span)?;
        let (result, Init::Copy(operand)) = (self.program.signature(function).result, init) else { return Err(Failed) };
        let is_void = matches!(&operand, Operand::Value(value) if value.ty.is_void());
        match (result.is_void(), is_void) {
            _ if self.body().is_in_constructor_handler => {
                fail!(self, span, "a constructor's handler cannot return: there is no object, so the exception goes on")
            }
            (true, true) if written.is_some() && self.program[function].is_constructor_or_destructor() => {
                fail!(self, span, "a constructor or destructor returns nothing, not even a 'void' expression")
            }
            (true, true) if written.is_none() => Ok(StmtKind::Return { value: None, named_value: None }),
            (true, true) => {
                let kinds = [
                    StmtKind::Expression(self.value_of(operand)?),
                    StmtKind::Return { value: None, named_value: None },
                ];
                Ok(StmtKind::Block(kinds.map(|kind| Stmt { kind, span }).into()))
            }
            (true, false) => {
                fail!(self, operand.span(), "'{}' returns nothing, so it cannot return a value", self.show(function))
            }
            (false, true) => {
                fail!(self, span, "'{}' must return a value of type '{}'", self.show(function), self.show(result))
            }
            (false, false) => self.returned_value(result, operand, is_name),
        }
    }

    pub(super) fn returned_value(&mut self, result: Type, operand: Operand, is_name: bool) -> Result<StmtKind> {
        let local = match &operand {
            Operand::Value(value) if is_name && !self.program.types.is_reference(result) => self.local_object(value),
            _ => None,
        };
        self.use_destructor(result, operand.span())?;
        let value = match operand {
            Operand::Value(value) if is_name && self.is_movable_local(&value) => match self.kind(result) {
                TypeKind::RvalueReference(_) if self.options.standard >= 2020 => {
                    self.copy_initialize(result, Operand::Value(Self::as_xvalue(value)))?
                }
                TypeKind::LvalueReference(_) | TypeKind::RvalueReference(_) => {
                    self.copy_initialize(result, Operand::Value(value))?
                }
                _ if self.class_of(result).or(self.class_of(value.ty)).is_some() => self.move_or_copy(result, value)?,
                _ => self.copy_initialize(result, Operand::Value(value))?,
            },
            Operand::Value(value) if local.is_some() => self.move_or_copy(result, value)?,
            operand => self.copy_initialize(result, operand)?,
        };
        let named_value = local.filter(|&local| {
            let Variable { ty, storage, properties, .. } = self.program[local];
            storage == Storage::Automatic
                && !properties.contains(VariableProperties::CAUGHT)
                && ty.unqualified() == result.unqualified()
        });
        Ok(StmtKind::Return { value: Some(value), named_value })
    }

    /// Gives an `auto` result its type, on which all `return`s must agree [dcl.spec.auto].
    pub(super) fn deduce_result_from(
        &mut self,
        init: &Init,
        written: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> Result<()> {
        let (function, declared) = (self.body().function, self.body().declared_result);
        if !self.has_placeholder(declared) {
            return Ok(());
        }
        let deduced = match init {
            Init::Copy(Operand::List(..)) => {
                fail!(self, span, "a braced list does not tell the type of an 'auto' result")
            }
            Init::Copy(Operand::Value(value)) if value.ty.is_void() => match self.kind(declared) {
                TypeKind::Dependent(_) => Type::VOID,
                _ => fail!(self, span, "a result of type '{}' cannot be deduced from nothing", self.show(declared)),
            },
            _ => self.deduce_placeholder(declared, init, written, span)?,
        };
        self.check_deduced_result(function, deduced)?;
        let known = self.program.signature(function).result;
        if known != deduced && !self.has_placeholder(known) {
            fail!(
                self,
                span,
                "this returns '{}', but an earlier 'return' made the 'auto' result '{}'",
                self.show(deduced),
                self.show(known)
            );
        }
        self.program[function].ty =
            self.with_signature(self.program[function].ty, |signature| signature.result = deduced);
        Ok(())
    }

    /// The object of this function, of class type, that an expression simply names.
    pub(in crate::sema) fn local_object(&self, value: &Expr) -> Option<VariableId> {
        let ExprKind::Variable(variable) = value.kind else { return None };
        let entity = &self.program[variable];
        (entity.is_automatic()
            && entity.owner == self.owner()
            && self.class_of(entity.ty).is_some()
            && !entity.ty.is_volatile())
        .then_some(variable)
    }

    /// Whether an expression names a local that a `return` may move from. Since C++20, an rvalue reference is one too
    /// [expr.prim.id.unqual].
    pub(super) fn is_movable_local(&self, value: &Expr) -> bool {
        let ExprKind::Variable(variable) = value.kind else { return false };
        let entity = &self.program[variable];
        let is_movable = match self.kind(entity.ty) {
            TypeKind::LvalueReference(_) => false,
            TypeKind::RvalueReference(referent) => {
                self.options.standard >= 2020 && !self.program.types.is_function(referent)
            }
            _ => true,
        };
        is_movable
            && !value.ty.is_volatile()
            && entity.is_automatic()
            && entity.owner == self.owner()
            && !self.declarations.binding_types.contains_key(&variable)
    }

    /// Initialises from a local that is about to end: as from an rvalue, if that can be done [class.copy.elision].
    pub(in crate::sema) fn move_or_copy(&mut self, ty: Type, local: Expr) -> Result<Expr> {
        let moved = Operand::Value(Self::as_xvalue(local.clone()));
        if self.options.standard >= 2023
            || (self.options.standard >= 2020 && self.on_trial(|sema| sema.copy_initialize(ty, moved.clone())).is_ok())
        {
            return self.copy_initialize(ty, moved);
        }
        let can_move = self.options.standard >= 2011
            && !self.derives_from(local.ty, ty, local.span)
            && self
                .on_trial(|sema| sema.copy_initialize(ty, moved.clone()))
                .is_ok_and(|value| !self.copies_argument(&value));
        // As in g++, a deleted move constructor leaves the field to the copy.
        let source = if can_move { moved } else { Operand::Value(local) };
        self.copy_initialize(ty, source)
    }

    /// Whether a construction, or that of its by-value parameter, takes an lvalue reference.
    fn copies_argument(&self, value: &Expr) -> bool {
        let ExprKind::Construct(call) = &value.kind else { return false };
        match self.program.signature(call.constructor).parameters.first().map(|&ty| self.kind(ty)) {
            Some(TypeKind::Class(_)) => self.copies_argument(&call.arguments[0]),
            first => matches!(first, Some(TypeKind::LvalueReference(_))),
        }
    }
}
