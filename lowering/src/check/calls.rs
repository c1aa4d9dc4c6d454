//! A call's checks stand between its arguments and itself. The object must be there, and so must whatever is given to
//! the library's code that is compiled already, and so unchecked.
//!
//! ```text
//! next()->draw();      (kept = next(), frame.site = &site, pass(kept, &Shape__description, &site), draw(kept));
//! ```

use glassc_frontend::program::{self as cpp, FunctionName, FunctionProperties, SpecialMember};

use super::accesses::root;
use super::{Checker, after_steps, description, is_simple, null, take, then, when};
use crate::ir::{Call, Callee, Expr, ExprKind, Linkage, Place, PlaceKind, Span, Type, TypeId, VisitorMut};
use crate::transform::shorthand::size;
use crate::unit::{Routine, Runtime, Site};

/// A call that is getting its checks.
pub(super) struct Checked<'c> {
    pub call: &'c mut Call,
    pub callee: Option<cpp::FunctionId>,
    /// Its result is a reference, of which only the address is taken.
    pub is_unused: bool,
    /// The character that is assigned to its result.
    pub stored: Option<Expr>,
    /// The arguments that have been evaluated early, if they have.
    hoisted: Option<Vec<Expr>>,
    pub before: Vec<Expr>,
    /// These may read `result`.
    pub after: Vec<Expr>,
    result: Option<Place>,
}

impl Checker<'_, '_> {
    pub(super) fn check_call(&mut self, expr: &mut Expr) {
        let (is_written, ty, stored) = (expr.span.is_users(), expr.ty, self.stored.take());
        let ExprKind::Call(call) = &mut expr.kind else { return };
        let callee = match call.callee {
            Callee::Direct(callee) if self.unit.routine_of(callee) == Routine::Runtime(Runtime::End) => return,
            Callee::Direct(callee) if self.unit.routine_of(callee) == Routine::Runtime(Runtime::Constructed) => {
                let object = call.arguments[0].clone();
                if let Some(marks) = self.unset_marks_of(&object) {
                    *expr = when(marks, take(expr));
                }
                return;
            }
            Callee::Direct(callee) => self.unit.module.links.functions[callee],
            Callee::Indirect(_) | Callee::Virtual { .. } => None,
        };
        let site = self.site_of_call(call, callee);
        let (object, container) = (self.object_of(call, callee), self.container_of(call, callee));
        call.arguments.iter_mut().for_each(|argument| self.expr(argument));
        if let Callee::Indirect(target) = &mut call.callee {
            self.expr(target);
        }
        let is_unused =
            !is_written && callee.is_some_and(|it| self.program.types.is_reference(self.program.signature(it).result));
        let mut checked = Checked {
            call,
            callee,
            is_unused,
            stored,
            hoisted: None,
            before: Vec::new(),
            after: Vec::new(),
            result: None,
        };
        self.note_call(&mut checked, site);
        if self.checks_accesses() {
            self.within(site.span, |checker| {
                object.into_iter().for_each(|(index, ty)| checker.pass(&mut checked, index, ty, site));
                checker.check_arguments(&mut checked, site);
                checker.check_container_call(&mut checked, container);
                checker.check_c_call(&mut checked);
                checker.note_special_member(&mut checked, is_written);
            });
        }
        let Checked { hoisted, before, after, result, .. } = checked;
        let result = result.or_else(|| (!after.is_empty() && ty != TypeId::VOID).then(|| self.temporary("result", ty)));
        let call = match result {
            Some(result) => then(result.clone().assign(take(expr)), after_steps(after, result.read())),
            None => after.into_iter().fold(take(expr), |done, step| then(done, step.cast(TypeId::VOID))),
        };
        *expr = after_steps(hoisted.into_iter().flatten().chain(before).collect(), call);
    }

    /// A chain of `<<` or `>>` is told at the operand, and the freeing that ends a `delete` statement at its start.
    fn site_of_call(&mut self, call: &Call, callee: Option<cpp::FunctionId>) -> Site {
        if matches!(call.callee, Callee::Direct(it) if self.unit.routine_of(it) == Routine::Runtime(Runtime::Delete)) {
            self.deletion = call.span;
        } else if callee.is_some_and(|it| self.program[it].name.is_allocation())
            && call.span.end == self.deletion.end + 1
        {
            return self.deletion.into();
        }
        let is_stream = callee.is_some_and(|callee| self.unit.stream_verb(callee).is_some());
        let operand = call.arguments.last().filter(|_| is_stream).map(|operand| operand.span);
        let span = operand.into_iter().chain([call.span]).find(|span| span.is_users()).unwrap_or(self.span);
        let object = call.arguments.get(self.this_index(call)).filter(|object| !self.is_this(object));
        Site { subject: object.map_or(Span::default(), |object| object.span), ..span.into() }
    }

    pub(super) fn this_index(&self, call: &Call) -> usize {
        self.types().signature(call.signature).has_result_pointer.into()
    }

    /// The argument that is an object which may not be there, and its type if it is one whose destruction is recorded.
    fn object_of(&self, call: &Call, callee: Option<cpp::FunctionId>) -> Option<(usize, Option<cpp::Type>)> {
        let (class, is_destructor) = match (&call.callee, callee.map(|callee| &self.program[callee])) {
            (&Callee::Virtual { class, .. }, _) => (self.unit.module.links.records[class]?, false),
            (_, Some(callee))
                if callee.name != FunctionName::Constructor && (self.frame.is_some() || self.is_compiled(call)) =>
            {
                (callee.this_class()?, callee.name == FunctionName::Destructor)
            }
            _ => return None,
        };
        let (index, is_users) = (self.this_index(call), self.program[class].span.is_users());
        let is_there = match &call.arguments.get(index)?.kind {
            ExprKind::Address(place) => !matches!(root(place).kind, PlaceKind::Deref(_)) && !is_users,
            _ => self.is_this(&call.arguments[index]) && !is_destructor,
        };
        (!is_there && !self.program.layout(class).is_empty).then(|| (index, is_users.then_some(self.program[class].ty)))
    }

    /// Whether the callee is in one of the system's libraries.
    pub(super) fn is_compiled(&self, call: &Call) -> bool {
        let Callee::Direct(callee) = call.callee else { return false };
        let symbol = &self.unit.module.functions[callee].symbol;
        matches!(symbol.linkage, Linkage::Import | Linkage::AvailableExternally) && !symbol.span.is_users()
    }

    pub(super) fn pass(&mut self, checked: &mut Checked, index: usize, ty: Option<cpp::Type>, site: Site) {
        let object = self.argument(checked, index);
        let suspicion = self.suspicion_of(&object);
        let arguments = vec![object, description(self.unit, ty), self.site(site)];
        let hook = self.hook(Runtime::Pass, arguments);
        checked.before.push(if let Some(suspicion) = suspicion { when(suspicion, hook) } else { hook });
    }

    /// Each parameter's type, with the index of its argument.
    pub(super) fn parameters(&self, checked: &Checked) -> Vec<(usize, cpp::Type)> {
        let Some(signature) = checked.callee.map(|callee| self.program.signature(callee)) else { return Vec::new() };
        let hidden =
            self.types().signature(checked.call.signature).parameters.len().saturating_sub(signature.parameters.len());
        (hidden..checked.call.arguments.len()).zip(signature.parameters.iter().copied()).collect()
    }

    fn check_arguments(&mut self, checked: &mut Checked, site: Site) {
        let (types, is_compiled) = (&self.program.types, self.is_compiled(checked.call));
        for (index, ty) in self.parameters(checked).into_iter().filter(|_| is_compiled) {
            let is_there = match &checked.call.arguments[index].kind {
                ExprKind::Address(place) => !matches!(root(place).kind, PlaceKind::Deref(_)),
                kind => matches!(kind, ExprKind::String(_) | ExprKind::Int(_) | ExprKind::Function(_)),
            };
            match (types.referent(ty), types.pointee(ty)) {
                _ if is_there => {}
                (Some(referent), _) if !types.is_function(referent) => {
                    let referent = self.unit.ty(referent);
                    if !self.is_empty(referent) {
                        self.pass(checked, index, None, Site { subject: Span::default(), ..site });
                    }
                }
                (_, Some(pointee)) if !pointee.is_void() && !types.is_function(pointee) => {
                    let next = checked.call.arguments.get(index + 1).map(|next| &self.types()[next.ty]);
                    let count = if let Some(Type::Int(_)) = next { self.argument(checked, index + 1) } else { size(1) };
                    let arguments = vec![self.argument(checked, index), count.cast(TypeId::SIZE)];
                    checked.before.push(self.hook(Runtime::Lend, arguments));
                }
                _ => {}
            }
        }
    }

    /// An argument that can be evaluated again.
    pub(super) fn argument(&mut self, checked: &mut Checked, index: usize) -> Expr {
        self.hoist_arguments(checked);
        checked.call.arguments[index].clone()
    }

    pub(super) fn hoist_arguments(&mut self, checked: &mut Checked) {
        if checked.hoisted.is_none() {
            let Call { arguments, callee, .. } = &mut *checked.call;
            let target = if let Callee::Indirect(target) = callee { Some(target) } else { None };
            let operands: Vec<_> = arguments.iter_mut().rev().chain(target).collect();
            let (count, steps) = (
                operands.iter().rposition(|it| !is_simple(it)).map_or(0, |last| last + 1),
                checked.hoisted.insert(Vec::new()),
            );
            operands.into_iter().take(count).for_each(|operand| self.hoist(operand, steps));
        }
    }

    pub(super) fn result(&mut self, checked: &mut Checked) -> Expr {
        let ty = self.types().signature(checked.call.signature).result;
        let result = checked.result.take().unwrap_or_else(|| self.temporary("result", ty));
        checked.result.insert(result).clone().read()
    }

    /// A destructor that the user calls by name, and a copy that the compiler wrote.
    fn note_special_member(&mut self, checked: &mut Checked, is_written: bool) {
        let Some((callee, class)) = checked.callee.and_then(|it| Some((&self.program[it], self.program[it].class()?)))
        else {
            return;
        };
        let (ty, is_users) = (self.program[class].ty, self.program[class].span.is_users());
        let is_copy = matches!(callee.special, Some(SpecialMember::CopyConstructor | SpecialMember::CopyAssignment));
        if callee.name == FunctionName::Destructor && is_written && is_users && self.frame.is_some() {
            let bytes = self.program.layout(class).data_size.min(self.program.layout(class).non_virtual_size);
            let arguments = vec![self.argument(checked, 0), size(bytes), description(self.unit, Some(ty))];
            checked.after.extend(
                (bytes > 0 && !self.program.layout(class).is_empty).then(|| self.hook(Runtime::Destroyed, arguments)),
            );
        } else if is_copy && callee.is(FunctionProperties::DEFAULTED) && is_users {
            let (source, record) = (self.argument(checked, checked.call.arguments.len() - 1), self.unit.ty(ty));
            checked.before.extend(self.shallow_copy(source, record));
        }
    }

    /// Notes a copy of a class that has a pointer and a destructor of its own, which may well delete what it points to.
    pub(super) fn shallow_copy(&mut self, source: Expr, record: TypeId) -> Option<Expr> {
        let ty = self.owning_class(record)?;
        let arguments = vec![source, description(self.unit, Some(ty)), self.site(self.span.into())];
        Some(self.hook(Runtime::ShallowCopy, arguments))
    }

    fn owning_class(&self, record: TypeId) -> Option<cpp::Type> {
        let (program, class) = (self.program, &self.program[self.class_of(record)?]);
        let has_pointer = || class.fields.iter().any(|&field| program.types.pointee(program[field].ty).is_some());
        let destructor = program.destructor_of(class.ty).filter(|_| class.span.is_users() && class.is_complete())?;
        (!program[destructor].is(FunctionProperties::DEFAULTED) && has_pointer()).then_some(class.ty)
    }

    /// The same, where such an object is read as a whole.
    pub(super) fn note_shallow_copy(&mut self, place: &mut Place) {
        let ty = place.ty;
        if let (PlaceKind::Deref(pointer), Some(_)) = (&mut place.kind, self.owning_class(ty)) {
            self.after(pointer, |checker, source| checker.shallow_copy(source, ty).unwrap_or(null()));
        }
    }
}
