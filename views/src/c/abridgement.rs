//! What a listing for readers leaves out of a body. `--full` leaves out nothing.
//!
//! ```text
//! struct allocator_char temporary;                string__ctor(&name, "Ada");
//! string__ctor(&name, "Ada", &temporary);
//! map_int_int__size(&table.base.base);            map_int_int__size(&table);
//! ```

use cranelift_entity::{EntitySet, SecondaryMap};
use glassc_lowering::ir::{
    Block, Body, Expr, ExprKind, FieldRole, LocalId, Origin, PadId, Place, PlaceKind, Reason, Stmt, StmtKind, TypeId,
    Types, UnaryOp, Unwind, Visitor, VisitorMut,
};

use super::Options;

pub fn abridged(body: &Body, types: &Types, options: &Options) -> Body {
    let mut mentions = Mentions(EntitySet::new());
    mentions.block(&body.block);
    let mut abridger = Abridger {
        body,
        types,
        shows_unwinding: !options.hides_unwinding,
        mentioned: mentions.0,
        unwritten: SecondaryMap::new(),
        bypasses: SecondaryMap::new(),
    };
    let mut abridged = body.clone();
    abridger.block(&mut abridged.block);
    super::leftovers::remove(&mut abridged);
    abridged
}

struct Mentions(EntitySet<LocalId>);

impl Visitor for Mentions {
    fn place(&mut self, place: &Place) {
        self.0.extend(place.root_local());
        place.walk(self);
    }
}

/// An object that the library or the compiler has made the user's code build.
#[derive(Clone)]
enum Unwritten {
    DefaultArgument,
    Zero,
    /// A coroutine's own handle, which is shown as the address that it holds.
    Handle(Expr),
}

struct Abridger<'a> {
    body: &'a Body,
    types: &'a Types,
    shows_unwinding: bool,
    mentioned: EntitySet<LocalId>,
    unwritten: SecondaryMap<LocalId, Option<Unwritten>>,
    /// Where an exception goes in place of a cleanup that is left out.
    bypasses: SecondaryMap<PadId, Option<Unwind>>,
}

impl Abridger<'_> {
    fn unwritten(&self, argument: &Expr) -> Option<&Unwritten> {
        match &argument.kind {
            ExprKind::Address(place) | ExprKind::Read(place) => self.unwritten[place.root_local()?].as_ref(),
            // The conversion to a handle of any coroutine.
            ExprKind::Call(call) if let [only] = &call.arguments[..] => {
                self.unwritten(only).filter(|it| matches!(it, Unwritten::Handle(_)))
            }
            _ => None,
        }
    }

    /// Whether the statement declares, builds or destroys an unwritten object.
    fn serves_unwritten(&mut self, stmt: &Stmt) -> bool {
        match &stmt.kind {
            StmtKind::Declare(local, value) => {
                self.unwritten[*local] = stmt.reasons.iter().find_map(|reason| match (reason, value) {
                    (Reason::LibraryDefault, _) => Some(Unwritten::DefaultArgument),
                    (Reason::LiteralZero, _) => Some(Unwritten::Zero),
                    (Reason::OwnHandle, Some(Expr { kind: ExprKind::Call(call), .. })) => {
                        call.arguments.first().cloned().map(Unwritten::Handle)
                    }
                    _ => None,
                });
                self.unwritten[*local].is_some()
            }
            StmtKind::Expr(Expr { kind: ExprKind::Call(call), ty: TypeId::VOID, .. }) => {
                let object = call.arguments.first().and_then(|object| self.unwritten(object));
                matches!(object, Some(Unwritten::DefaultArgument | Unwritten::Zero))
            }
            // Its flag, if it is built only on some paths.
            StmtKind::If { condition: Expr { kind: ExprKind::Read(flag), .. }, .. } => self.is_default(flag),
            StmtKind::Expr(Expr { kind: ExprKind::Assign(flag, _), .. }) => self.is_default(flag),
            _ => false,
        }
    }

    fn is_default(&self, place: &Place) -> bool {
        place.root_local().is_some_and(|local| matches!(self.unwritten[local], Some(Unwritten::DefaultArgument)))
    }

    fn argument(&self, mut argument: Expr) -> Option<Expr> {
        match (self.unwritten(&argument), &mut argument.kind) {
            (Some(Unwritten::DefaultArgument), _) => return None,
            (Some(Unwritten::Zero), _) => return Some(Expr::int(0, TypeId::INT)),
            (Some(Unwritten::Handle(address)), _) => return Some(address.clone()),
            (None, ExprKind::Address(place)) => *place = self.whole(place).clone(),
            (None, _) => {}
        }
        Some(argument)
    }

    fn is_left_out(&self, reasons_of_try: &[Reason]) -> bool {
        !self.shows_unwinding && reasons_of_try.contains(&Reason::PromiseHandlesExceptions)
    }

    fn redirect(&self, unwind: &mut Unwind) {
        if let Unwind::To(pad) = *unwind {
            *unwind = self.bypasses[pad].unwrap_or(*unwind);
        }
    }

    /// The object of the library's that a base at its very start is a part of.
    fn whole<'p>(&self, place: &'p Place) -> &'p Place {
        let PlaceKind::Field(whole, index) = &place.kind else { return place };
        let is_librarys = self.types.as_record(whole.ty).is_some_and(|it| self.types[it].origin == Origin::Library);
        let field = self.types.field(whole.ty, *index);
        if is_librarys && field.role == FieldRole::Base && field.offset == 0 { self.whole(whole) } else { place }
    }
}

impl VisitorMut for Abridger<'_> {
    fn block(&mut self, block: &mut Block) {
        let is_alone = block.iter().filter(|stmt| !matches!(stmt.kind, StmtKind::Note)).count() == 1;
        let mut follows_handle = false;
        for mut stmt in std::mem::take(block) {
            if self.serves_unwritten(&stmt) {
                follows_handle = stmt.reasons.contains(&Reason::OwnHandle);
                continue;
            }
            if std::mem::take(&mut follows_handle) {
                stmt.reasons.retain(|reason| !matches!(reason, Reason::Converted(_)));
                stmt.reasons.push(Reason::OwnHandle);
            }
            self.stmt(&mut stmt);
            match &mut stmt.kind {
                StmtKind::Cleanup(cleanup) if cleanup.body.is_empty() || !self.shows_unwinding => {
                    self.bypasses[cleanup.pad] = Some(cleanup.then);
                }
                StmtKind::Try(attempt) if self.is_left_out(&stmt.reasons) => block.append(&mut attempt.body),
                StmtKind::Block(inner) if stmt.reasons.is_empty() && needs_no_braces(inner, is_alone) => {
                    block.append(inner);
                }
                _ => block.push(stmt),
            }
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            StmtKind::Cleanup(cleanup) => self.redirect(&mut cleanup.then),
            StmtKind::Try(attempt) => self.redirect(&mut attempt.then),
            // What `assert` comes to.
            StmtKind::If { condition, then, otherwise } if then.is_empty() && !otherwise.is_empty() => {
                std::mem::swap(then, otherwise);
                *condition = match &condition.kind {
                    ExprKind::Unary(UnaryOp::Not, operand) => (**operand).clone(),
                    _ => Expr::new(ExprKind::Unary(UnaryOp::Not, Box::new(condition.clone())), TypeId::BOOL),
                };
            }
            // A result that is thrown away needs no variable.
            StmtKind::Declare(local, Some(call @ Expr { kind: ExprKind::Call(_), .. }))
                if self.body.locals[*local].synthetic && !self.mentioned.contains(*local) =>
            {
                stmt.kind = StmtKind::Expr(call.clone());
                stmt.reasons.retain(|reason| *reason != Reason::Temporary);
            }
            _ => {}
        }
        stmt.walk_mut(self);
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Call(call) = &mut expr.kind {
            if self.shows_unwinding {
                self.redirect(&mut call.unwind);
            } else {
                call.unwind = Unwind::Never;
            }
            call.arguments =
                std::mem::take(&mut call.arguments).into_iter().filter_map(|it| self.argument(it)).collect();
        }
        expr.walk_mut(self);
    }
}

/// Braces that end no scope early. Those around a loop and its start become the head of a `for`.
fn needs_no_braces(block: &Block, is_alone: bool) -> bool {
    let is_for = matches!(&block[..], [_, Stmt { kind: StmtKind::Loop(_), .. }]);
    let compares_member = block.first().is_some_and(|first| first.reasons.contains(&Reason::MemberOrder));
    !is_for && (is_alone || compares_member || !block.iter().any(|stmt| matches!(stmt.kind, StmtKind::Declare(..))))
}
