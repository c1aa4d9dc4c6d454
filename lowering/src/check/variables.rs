//! The variables that can be pointed at move off the stack, into storage that the run-time support gives each call.
//! There they have gaps between them, and can be recognised after their scope or their function has ended.
//!
//! ```text
//! { int a[3]; fill(a); }      declare(&frame, 0, &int_3__description);
//!                             fill(storage + 16);
//!                             end(&frame, 0, &closing_brace);
//! ```

use std::ops::Range;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use glassc_frontend::name::Name;
use glassc_frontend::program::{self as cpp, ClassProperties, VariableProperties};

use super::{Checker, address, description, parts};
use crate::ir::{
    Block, Callee, Expr, ExprKind, Intrinsic, LocalId, Place, PlaceKind, Reason, Span, Stmt, StmtKind, Type, TypeId,
    Visitor, VisitorMut,
};
use crate::transform::shorthand::{boolean, intrinsic, size};
use crate::unit::{Entry, Routine, Runtime, Unit};

/// Also the least alignment of the storage.
const GAP: u64 = 16;
const MOST_STORAGE: u64 = 1 << 31;
/// Smaller variables take no more of the stack than the frame does that stays there.
const LEAST_COUNTED_SIZE: u64 = 128;

#[derive(Default)]
pub(super) struct Moved {
    /// In the order of their offsets.
    locals: Vec<(LocalId, Range<u32>)>,
    indices: SecondaryMap<LocalId, Option<u32>>,
    /// Those that would be among them, if they were not confined.
    spared: EntitySet<LocalId>,
    /// Points at them.
    storage: Option<LocalId>,
}

impl Moved {
    pub fn storage(&self) -> LocalId {
        self.storage.expect("the function has a frame")
    }

    pub fn is_empty(&self) -> bool {
        self.locals.is_empty()
    }

    pub fn contains(&self, local: LocalId) -> bool {
        self.indices[local].is_some()
    }

    pub fn has_spared(&self, local: LocalId) -> bool {
        self.spared.contains(local)
    }
}

/// As `Variable` in `runtime/support/src/record/frames.rs`.
pub(super) fn variable_entry(
    unit: &mut Unit<'_>,
    name: &str,
    span: Span,
    bytes: Range<u32>,
    is_indirect: bool,
) -> [Entry; 5] {
    let [offset, size, is_indirect] = [bytes.start, bytes.len() as u32, is_indirect.into()].map(Entry::Number);
    [unit.text_link(name), unit.site_link(span), offset, size, is_indirect]
}

/// Whether a new object of this type has bytes that the user's code must set.
pub(crate) fn starts_unset(unit: &Unit<'_>, ty: TypeId) -> bool {
    match unit.module.types[ty] {
        _ if unit.options.checks & parts::UNSET == 0 => false,
        Type::Array { element, .. } => starts_unset(unit, element),
        Type::Record(record) => unit.module.links.records[record]
            .map(|class| &unit.program[class])
            .is_none_or(|class| class.span.is_users() || class.is(ClassProperties::AGGREGATE)),
        _ => true,
    }
}

impl Checker<'_, '_> {
    /// The trace shows every variable. For the check, the others cannot be reached by a wrong pointer or be partly set.
    pub(super) fn choose_moved(&mut self, confined: &EntitySet<LocalId>) {
        let mut offset = GAP;
        for (id, local) in &self.body.locals {
            let is_named =
                !local.synthetic || self.variables[id].is_some_and(|it| self.program[it].name != Name::EMPTY);
            let is_partly_set = self.types().is_aggregate(local.ty)
                && (!self.usage.locals[id].is_initialized_first || self.can_arrive_unset(local.ty));
            let is_wanted = self.usage.locals[id].is_address_taken
                || (is_named && (is_partly_set || self.unit.options.trace.is_some()));
            let start = offset.next_multiple_of(local.align.max(GAP));
            let end = start + self.types().size(local.ty);
            if is_wanted && confined.contains(id) {
                self.moved.spared.insert(id);
            } else if is_wanted && end < MOST_STORAGE {
                self.moved.indices[id] = Some(self.moved.locals.len() as u32);
                self.moved.locals.push((id, start as u32..end as u32));
                offset = end.next_multiple_of(GAP) + GAP;
            }
        }
        self.moved.storage = Some(self.new_local("storage", TypeId::VOID_POINTER));
        self.unit.module.links.locals[self.function].retain(|&(local, _)| !self.moved.contains(local));
    }

    /// Whether a value of this type may bring members that were never set.
    pub(super) fn can_arrive_unset(&self, ty: TypeId) -> bool {
        self.is_enabled(parts::UNSET)
            && self.class_of(ty).is_some_and(|class| {
                self.program[class].span.is_users()
                    && self.program[class].closure.is_none()
                    && self.types().size(ty) >= 8
            })
    }

    /// The rest of a `Function` in `runtime/support/src/record/frames.rs`.
    pub(super) fn variables_entry(&mut self) -> Vec<Entry> {
        let storage_size = self.moved.locals.last().map_or(0, |(_, bytes)| bytes.end + GAP as u32);
        let alignment = self.moved.locals.iter().map(|&(id, _)| self.body.locals[id].align).fold(GAP, u64::max);
        let mut entry =
            [storage_size, (alignment - GAP) as u32, self.least_stack_size(), self.moved.locals.len() as u32]
                .map(Entry::Number)
                .to_vec();
        for (id, bytes) in &self.moved.locals {
            let (local, variable) = (&self.body.locals[*id], self.variables[*id].map(|it| &self.program[it]));
            let role = self.variables[*id].and_then(|it| self.program.remarks.roles.get(&it));
            let may_be_bound = matches!(role, Some(cpp::VariableRole::Whole | cpp::VariableRole::Element));
            let (name, span) = match variable {
                Some(whole) if may_be_bound && whole.is(VariableProperties::UNWRITTEN) => {
                    (if self.program.types.is_reference(whole.ty) { "" } else { "the bound object" }, whole.span)
                }
                Some(variable) if variable.is(VariableProperties::UNWRITTEN) => ("", local.span),
                Some(variable) => (self.program.names.text(variable.name), variable.span),
                None => (if local.synthetic { "" } else { &*local.name }, local.span),
            };
            let is_indirect = self.is_indirect(*id);
            entry.extend(variable_entry(self.unit, name, span, bytes.clone(), is_indirect));
        }
        entry
    }

    /// Variables of blocks that lie apart share their storage.
    fn least_stack_size(&self) -> u32 {
        let counted = self.moved.locals.iter().filter(|(_, bytes)| bytes.len() as u64 >= LEAST_COUNTED_SIZE);
        let mut changes: Vec<_> = counted
            .flat_map(|(id, bytes)| {
                let (extent, size) = (&self.body.locals[*id].extent, bytes.len() as i64);
                [(extent.start, size), (extent.end, -size)]
            })
            .collect();
        changes.sort_unstable();
        let totals = changes.iter().scan(0, |total, &(_, change)| Some(std::mem::replace(total, *total + change)));
        totals.max().unwrap_or(0) as u32
    }

    /// The type of the object that a local is, or holds the address of.
    fn declared_type(&self, id: LocalId) -> Option<cpp::Type> {
        let ty = self.body.locals[id].ty;
        let record = if self.is_indirect(id) { self.types().element(ty)? } else { ty };
        self.variables[id].map(|it| self.program[it].ty).or_else(|| Some(self.program[self.class_of(record)?].ty))
    }

    /// `this`, a class parameter, a named result and a variable-length array are pointers to their objects.
    fn is_indirect(&self, id: LocalId) -> bool {
        let (local, types) = (&self.body.locals[id], &self.program.types);
        let is_object = |ty| types.class(ty).is_some() || types.element(ty).is_some();
        self.is_pointer(local.ty) && self.variables[id].map_or(!local.synthetic, |it| is_object(self.program[it].ty))
    }

    fn is_named_result(&self, id: LocalId) -> bool {
        self.body.parameters.first() == Some(&id)
            && self.variables[id].is_some_and(|it| self.program[it].storage != cpp::Storage::Parameter)
    }

    /// An array of variable length, and what `alloca` gives, move too.
    pub(super) fn move_stack_array(&mut self, expr: &mut Expr) {
        let (ExprKind::Intrinsic(operation, arguments), Some(_)) = (&mut expr.kind, &self.frame) else { return };
        let (hook, site) = match operation {
            Intrinsic::Alloca => (Runtime::StackArray, Some(self.site(self.span.into()))),
            Intrinsic::StackMark => (Runtime::StackMark, None),
            Intrinsic::StackRelease => (Runtime::StackRelease, None),
            _ => return,
        };
        let arguments = arguments.drain(..).chain(site).collect();
        *expr = self.hook(hook, arguments).cast(expr.ty);
    }

    pub(super) fn move_variables(&mut self, block: &mut Block) {
        let parameters = self.body.parameters.clone();
        let mut mover =
            Mover { checker: self, in_scope: Vec::new(), breaks_to: 0, continues_to: 0, result_declaration: None };
        let arrivals: Block = parameters.into_iter().flat_map(|parameter| mover.arrival(parameter, true)).collect();
        *block = arrivals.into_iter().chain(mover.statements(block, false)).collect();
    }
}

struct Mover<'c, 'u, 'p> {
    checker: &'c mut Checker<'u, 'p>,
    /// The indices of the variables whose block must end them.
    in_scope: Vec<u32>,
    /// How many of those a `break` and a `continue` leave in scope.
    breaks_to: usize,
    continues_to: usize,
    /// The address of a named result arrives with the call, but its name comes into scope later.
    result_declaration: Option<Stmt>,
}

impl Mover<'_, '_, '_> {
    fn home(&self, local: LocalId) -> Option<PlaceKind> {
        let moved = &self.checker.moved;
        let offset = moved.locals[moved.indices[local]? as usize].1.start;
        let storage = self.checker.local_place(moved.storage()).read();
        Some(PlaceKind::Deref(Box::new(storage.byte_offset(size(offset.into())))))
    }

    /// Begins a variable's life. A value comes from the local that it was.
    fn arrival(&mut self, local: LocalId, has_value: bool) -> Block {
        let (Some(home), Some(index)) = (self.home(local), self.checker.moved.indices[local]) else {
            let is_spared = has_value && self.checker.moved.has_spared(local);
            return is_spared.then(|| self.arrived(self.checker.local_place(local))).flatten().into_iter().collect();
        };
        let new = Place::new(home, self.checker.body.locals[local].ty);
        let arrived = has_value.then(|| self.arrived(new.clone())).flatten();
        let checker = &mut *self.checker;
        let (old, ty) = (checker.local_place(local), checker.declared_type(local));
        let is_unset = !has_value && starts_unset(checker.unit, old.ty);
        let arguments =
            vec![checker.frame_address(), size(index.into()), description(checker.unit, ty), boolean(is_unset)];
        let mut steps = vec![checker.hook_statement(Runtime::Declare, arguments)];
        if checker.is_named_result(local) {
            self.result_declaration = steps.pop();
        }
        let copy = has_value.then(|| match checker.types()[old.ty] {
            Type::Array { .. } => {
                let bytes = size(checker.types().size(old.ty));
                intrinsic(Intrinsic::MemoryCopy, vec![address(new), address(old), bytes], TypeId::VOID)
            }
            _ => new.assign(old.read()),
        });
        steps.extend(copy.map(|copy| Stmt::new(StmtKind::Expr(copy), checker.span)).into_iter().chain(arrived));
        steps
    }

    fn arrived(&mut self, variable: Place) -> Option<Stmt> {
        let bytes = size(self.checker.types().size(variable.ty));
        let is_doubtful = self.checker.can_arrive_unset(variable.ty);
        is_doubtful.then(|| self.checker.hook_statement(Runtime::Arrived, vec![address(variable), bytes]))
    }

    fn end(&mut self, index: u32, span: Span) -> Stmt {
        let arguments = vec![self.checker.frame_address(), size(index.into()), self.checker.unit.site(span)];
        self.checker.hook_statement(Runtime::End, arguments)
    }

    fn ends(&mut self, remaining: usize, span: Span) -> Block {
        (remaining..self.in_scope.len()).rev().map(|position| self.end(self.in_scope[position], span)).collect()
    }

    /// The indices of a block's variables, and of those in its inner blocks.
    fn declared_in(&self, block: &Block) -> Vec<u32> {
        struct Search<'a>(&'a Moved, Vec<u32>);
        impl Visitor for Search<'_> {
            fn stmt(&mut self, stmt: &Stmt) {
                if let StmtKind::Declare(local, _) = stmt.kind {
                    self.1.extend(self.0.indices[local]);
                }
                stmt.walk(self);
            }
        }
        let mut search = Search(&self.checker.moved, Vec::new());
        search.block(block);
        search.1
    }

    /// The temporary that a statement from `transform/checks.rs` ends.
    fn ended_by(&self, stmt: &Stmt) -> Option<LocalId> {
        let StmtKind::Expr(Expr { kind: ExprKind::Call(call), .. }) = &stmt.kind else { return None };
        let is_end = matches!(call.callee, Callee::Direct(it) if self.checker.unit.routine_of(it) == Routine::Runtime(Runtime::End));
        is_end.then(|| call.arguments[1].as_int())?.map(|local| LocalId::new(local as usize))
    }

    fn statements(&mut self, block: &mut Block, ends_variables: bool) -> Block {
        let mut rewritten = Block::with_capacity(block.len());
        for mut stmt in block.drain(..) {
            if let Some(local) = self.ended_by(&stmt) {
                rewritten.extend(self.checker.moved.indices[local].map(|index| self.end(index, stmt.span)));
                continue;
            }
            self.stmt(&mut stmt);
            match stmt.kind {
                StmtKind::Declare(local, ref value) if let Some(index) = self.checker.moved.indices[local] => {
                    let has_value = value.is_some();
                    rewritten.extend(has_value.then_some(stmt));
                    rewritten.extend(self.arrival(local, has_value));
                    self.in_scope.extend(ends_variables.then_some(index));
                    continue;
                }
                StmtKind::Declare(local, Some(_)) if self.checker.moved.has_spared(local) => {
                    rewritten.push(stmt);
                    rewritten.extend(self.arrival(local, true));
                    continue;
                }
                StmtKind::Note if stmt.reasons.iter().any(|reason| matches!(reason, Reason::NamedResult(_))) => {
                    rewritten.extend(self.result_declaration.take())
                }
                StmtKind::Break => rewritten.extend(self.ends(self.breaks_to, stmt.span)),
                StmtKind::Continue => rewritten.extend(self.ends(self.continues_to, stmt.span)),
                _ => {}
            }
            rewritten.push(stmt);
        }
        rewritten
    }
}

impl VisitorMut for Mover<'_, '_, '_> {
    fn block(&mut self, block: &mut Block) {
        let (outer, span) = (self.in_scope.len(), self.checker.span);
        let is_declaring =
            block.iter().any(|it| matches!(it.kind, StmtKind::Declare(local, _) if self.checker.moved.contains(local)));
        let ends_variables = is_declaring && !can_be_jumped_into(block);
        *block = self.statements(block, ends_variables);
        block.extend(self.ends(outer, Span { start: span.end.saturating_sub(1), ..span }));
        self.in_scope.truncate(outer);
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        let outer = (self.breaks_to, self.continues_to);
        match stmt.kind {
            StmtKind::Loop(_) => (self.breaks_to, self.continues_to) = (self.in_scope.len(), self.in_scope.len()),
            StmtKind::Switch { .. } => self.breaks_to = self.in_scope.len(),
            _ => {}
        }
        let span = std::mem::replace(&mut self.checker.span, stmt.span);
        let tried = if let StmtKind::Try(attempt) = &stmt.kind { self.declared_in(&attempt.body) } else { Vec::new() };
        stmt.walk_mut(self);
        if let StmtKind::Try(attempt) = &mut stmt.kind {
            // An exception passes no closing brace.
            for handler in &mut attempt.handlers {
                let start = Span { end: handler.span.start + 1, ..handler.span };
                handler.body.splice(..0, tried.iter().map(|&index| self.end(index, start)).collect::<Block>());
            }
        }
        self.checker.span = span;
        (self.breaks_to, self.continues_to) = outer;
    }

    fn place(&mut self, place: &mut Place) {
        match place.kind {
            PlaceKind::Local(local) if let Some(home) = self.home(local) => place.kind = home,
            _ => place.walk_mut(self),
        }
    }
}

/// A jump may pass over a declaration, so the variables of such a block last until the function returns.
fn can_be_jumped_into(block: &Block) -> bool {
    #[derive(Default)]
    struct Search {
        is_in_switch: bool,
        has_found: bool,
    }
    impl Visitor for Search {
        fn stmt(&mut self, stmt: &Stmt) {
            let outer = self.is_in_switch;
            match stmt.kind {
                StmtKind::Label(_) => self.has_found = true,
                StmtKind::Case { .. } | StmtKind::Default => self.has_found |= !outer,
                StmtKind::Switch { .. } => self.is_in_switch = true,
                _ => {}
            }
            stmt.walk(self);
            self.is_in_switch = outer;
        }

        fn expr(&mut self, _: &Expr) {}
    }
    let mut search = Search::default();
    search.block(block);
    search.has_found
}
