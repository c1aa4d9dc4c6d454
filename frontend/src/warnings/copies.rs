//! Copies that lose a part of an object, or share what it owns.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Checker, is_this_object};
use crate::diagnostic::Diagnostic;
use crate::program::*;
use crate::source::Span;

/// The members by which a container of the library stores a copy of its last argument.
const INSERTIONS: &[&str] = &["insert", "push", "push_back", "push_front"];

/// What the compiler's own copy of each class would share.
pub(super) type Owners = FxHashMap<(ClassId, Copying), Option<Owned>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Copying {
    Construction,
    Assignment,
}

impl Copying {
    fn by(function: &Function) -> Option<Copying> {
        match function.special? {
            SpecialMember::CopyConstructor | SpecialMember::MoveConstructor => Some(Copying::Construction),
            SpecialMember::CopyAssignment | SpecialMember::MoveAssignment => Some(Copying::Assignment),
            SpecialMember::DefaultConstructor | SpecialMember::Destructor => None,
        }
    }
}

/// A pointer member that the destructor frees.
#[derive(Clone, Copy)]
pub(super) struct Owned {
    field: FieldId,
    freed_at: Span,
    /// Otherwise the destructor is in another file, and `freed_at` is its declaration.
    is_certain: bool,
}

impl<'p> Checker<'p> {
    pub(super) fn copies(&mut self, function: FunctionId, body: &'p Body) {
        self.written_shallow_copy(function, body);
        // A constructor copies into its own bases on purpose, and the copy of a returned local is elided.
        let bases = body.initializers.iter().filter(|initializer| !matches!(initializer.target, Subobject::Field(_)));
        let mut harmless: FxHashSet<*const Expr> = bases.map(|base| &raw const base.value).collect();
        body.walk(&mut |node| match node {
            Node::Stmt(Stmt { kind: StmtKind::Return { value: Some(value), named_value: Some(_) }, .. }) => {
                _ = harmless.insert(value)
            }
            Node::Expr(expr)
                if let Some((copying, source)) = self.copy(expr)
                    && !harmless.contains(&(&raw const *expr)) =>
            {
                self.slicing(source, expr.span);
                self.shallow_copy(copying, source.ty, expr.span);
            }
            Node::Stmt(_) | Node::Expr(_) => {}
        });
    }

    /// How an expression copies or moves an object, and from where.
    fn copy(&self, expr: &'p Expr) -> Option<(Copying, &'p Expr)> {
        match &expr.kind {
            ExprKind::Construct(call) => Copying::by(&self.program[call.constructor]).zip(call.arguments.first()),
            ExprKind::Call(call) if let Callee::Method { object, function, .. } = &call.callee => {
                let is_own_base =
                    is_this_object(object) && matches!(object.kind, ExprKind::Convert(Conversion::ToBase(_), _));
                let is_insertion =
                    self.library_name(object.ty).is_some() && INSERTIONS.contains(&self.name_of(*function));
                let copying = Copying::by(&self.program[*function]).filter(|_| !is_own_base);
                copying.or(is_insertion.then_some(Copying::Construction)).zip(call.arguments.last())
            }
            _ => None,
        }
    }

    fn slicing(&mut self, source: &Expr, span: Span) {
        if let ExprKind::Convert(Conversion::ToBase(path), _) = &source.kind
            && source.is_glvalue()
            && self.program[path.base()].is(ClassProperties::POLYMORPHIC)
        {
            let (derived, base) = (self.program.class_text(path.derived), self.program.class_text(path.base()));
            let warning =
                Diagnostic::warning("slicing", span, format!("this copies only the '{base}' part of a '{derived}'"));
            self.warn(warning.help(format!(
                "the copy has the vptr of '{base}', so its virtual calls no longer reach '{derived}': use \
                 a reference or a pointer"
            )));
        }
    }

    fn shallow_copy(&mut self, copying: Copying, ty: Type, span: Span) {
        if let Some(owned) = self.shared_by(copying, ty) {
            self.warn(
                self.two_owners(owned, span)
                    .help("write the copy constructor and assignment too, or hold it in a 'std::unique_ptr'"),
            );
        }
    }

    /// A copy constructor that takes the pointer and does nothing else, such as counting the owners.
    fn written_shallow_copy(&mut self, function: FunctionId, body: &Body) {
        let (program, entity) = (self.program, &self.program[function]);
        let is_bare_copy = entity.special == Some(SpecialMember::CopyConstructor) && body.statements.is_empty();
        let destructor = entity
            .class()
            .filter(|_| is_bare_copy)
            .and_then(|class| program[program[class].destructor?].body.as_deref());
        let statements = destructor.into_iter().flat_map(|destructor| &destructor.statements);
        let mut always_freed = statements.filter_map(|statement| {
            if let StmtKind::Expression(effect) = &statement.kind { self.freed_member(effect) } else { None }
        });
        let copied = |owned: Owned| {
            let mut values =
                body.initializers.iter().filter(|each| each.is_written()).map(|each| each.value.unconverted());
            values
                .find(|value| matches!(value.kind, ExprKind::Field { field, .. } if field == owned.field))
                .map(|value| (owned, value.span))
        };
        if let Some((owned, span)) = always_freed.find_map(copied) {
            self.warn(self.two_owners(owned, span).help("allocate anew, and copy what it points to"));
        }
    }

    fn two_owners(&self, Owned { field, freed_at, is_certain }: Owned, span: Span) -> Diagnostic {
        let Field { class, name, .. } = self.program[field];
        let (class, field) = (self.program.class_text(class), self.program.names.text(name));
        let (verb, note) = match is_certain {
            true => ("own", "both will delete it here"),
            false => ("share", "if this destructor, which another file defines, deletes it, both will"),
        };
        let message =
            format!("this copies the pointer '{field}', not what it points to, so two '{class}' objects {verb} it");
        Diagnostic::warning("shallow-copy", span, message).note(freed_at, note)
    }

    /// The pointer that would have two owners, because the user wrote no such copy for its class or any around it.
    fn shared_by(&mut self, copying: Copying, ty: Type) -> Option<Owned> {
        let program = self.program;
        let class =
            program.types.class(program.types.innermost_element(ty)).filter(|&class| program[class].span.is_users())?;
        if let Some(&known) = self.owners.get(&(class, copying)) {
            return known;
        }
        let entity = &program[class];
        let is_written = |method: &Function| {
            Copying::by(method) == Some(copying)
                && !method.properties.intersects(FunctionProperties::IMPLICIT | FunctionProperties::DEFAULTED)
        };
        let mut parts = entity
            .bases
            .iter()
            .map(|base| program[base.class].ty)
            .chain(entity.fields.iter().map(|&field| program[field].ty));
        let owned = match entity.methods.iter().any(|&method| is_written(&program[method])) {
            true => None,
            false => entity
                .destructor
                .and_then(|destructor| self.freed_in(destructor).or_else(|| self.presumably_freed(class, destructor)))
                .or_else(|| parts.find_map(|part| self.shared_by(copying, part))),
        };
        self.owners.insert((class, copying), owned);
        owned
    }

    /// A member that the destructor frees, or a function that it calls, such as `clear`.
    fn freed_in(&self, destructor: FunctionId) -> Option<Owned> {
        let (mut owned, mut reached, mut next) = (None, vec![destructor], 0);
        while let Some(&function) = reached.get(next) {
            next += 1;
            let Some(body) = self.program[function].body.as_deref() else { continue };
            body.walk(&mut |node| {
                let Node::Expr(expr) = node else { return };
                owned = owned.or(self.freed_member(expr));
                if let ExprKind::Call(call) = &expr.kind
                    && let Callee::Method { object, function: helper, .. } = &call.callee
                    && function == destructor
                    && is_this_object(object)
                    && !reached.contains(helper)
                {
                    reached.push(*helper);
                }
            });
        }
        owned
    }

    /// A destructor is written to release something, unless it is there to be virtual. The rule of three.
    fn presumably_freed(&self, class: ClassId, destructor: FunctionId) -> Option<Owned> {
        let (program, destructor) = (self.program, &self.program[destructor]);
        let is_elsewhere = destructor.body.is_none()
            && destructor.instantiation == Instantiation::None
            && !destructor.properties.intersects(FunctionProperties::DEFAULTED | FunctionProperties::VIRTUAL);
        let can_own = |&field: &FieldId| {
            program.types.pointee(program[field].ty).is_some_and(|it| !it.is_const() && !program.types.is_function(it))
        };
        let field = program[class].fields.iter().copied().find(can_own).filter(|_| is_elsewhere)?;
        Some(Owned { field, freed_at: destructor.span, is_certain: false })
    }

    fn freed_member(&self, expr: &Expr) -> Option<Owned> {
        let pointer = match &expr.kind {
            ExprKind::Delete(delete) => &delete.pointer,
            ExprKind::Call(call)
                if let Callee::Function(function) = call.callee
                    && self.name_of(function) == "free" =>
            {
                call.arguments.first()?
            }
            _ => return None,
        };
        let ExprKind::Field { object, field } = &pointer.unconverted().kind else { return None };
        is_this_object(object).then_some(Owned { field: *field, freed_at: expr.span, is_certain: true })
    }

    pub(super) fn handler_by_value(&mut self, statement: &Stmt) {
        let (StmtKind::Try { handlers, .. }, program) = (&statement.kind, self.program) else { return };
        for variable in handlers.iter().filter_map(|handler| Some(&program[handler.parameter.as_ref()?.variable])) {
            if program.types.class(variable.ty).is_some_and(|class| program[class].is(ClassProperties::POLYMORPHIC)) {
                let message =
                    format!("catching '{}' by value slices a derived exception", program.type_text(variable.ty));
                self.warn(Diagnostic::warning("catch-value", variable.span, message).help("catch a const reference"));
            }
        }
    }
}
