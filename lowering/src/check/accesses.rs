//! Every read and write through a pointer asks first, in the library's code too. So does one of a variable that may be
//! partly unset. A scalar that stays in a register has a flag instead.
//!
//! ```text
//! n = p->size;         n = *(int *)use(&p->size, 4, &site);
//! a->x = b->x;         *(int *)copy_to(&a->x, 4, &site) = *(int *)copy_from(&b->x, 4, &site);
//! int n;  f(n);        int n = (is_set = false, 0);  f((!is_set && never_set(&site), n));
//! ```

use super::{Checker, address, after_steps, parts, starts_unset, take, then, when};
use crate::ir::{BinaryOp, Expr, ExprKind, Intrinsic, LocalId, Place, PlaceKind, Span, Type, TypeId, VisitorMut};
use crate::transform::shorthand::{boolean, long, not, size};
use crate::unit::{Runtime, Site};

/// A narrower value could be like the filling of unset bytes by chance, after unchecked code has stored it.
const LEAST_TELLING_SIZE: u64 = 4;

/// What is known of a local that is declared without a value.
#[derive(Clone, Default)]
pub(super) enum Unset {
    #[default]
    No,
    InMemory,
    /// Unless this flag is true.
    Flagged(Place),
}

impl Checker<'_, '_> {
    pub(super) fn declare_unset(&mut self, id: LocalId) -> Option<Expr> {
        let local = &self.body.locals[id];
        let zero = match self.types()[local.ty] {
            _ if self.moved.contains(id) || (self.moved.has_spared(id) && !local.synthetic) => {
                self.unset[id] = Unset::InMemory;
                return None;
            }
            _ if local.synthetic || self.frame.is_none() || !self.is_enabled(parts::UNSET) => return None,
            _ if self.usage.locals[id].is_address_taken => return None,
            Type::Float(_) => Expr::new(ExprKind::Float(0), local.ty),
            Type::Bool | Type::Int(_) | Type::Pointer { .. } => Expr::int(0, local.ty),
            _ => return None,
        };
        // A jump may pass the declaration.
        self.body.locals[id].may_be_unset = true;
        let flag = self.temporary_with("is_set", boolean(true));
        self.unset[id] = Unset::Flagged(flag.clone());
        Some(then(flag.assign(boolean(false)), zero))
    }

    fn flag_of(&self, place: &Place) -> Option<Place> {
        let PlaceKind::Local(local) = place.kind else { return None };
        if let Unset::Flagged(flag) = &self.unset[local] { Some(flag.clone()) } else { None }
    }

    fn require_flag(&mut self, expr: &mut Expr, flag: Option<Place>, site: Site, is_update: bool) {
        if let Some(flag) = flag {
            let site = self.site(site);
            let fault = self.hook(Runtime::NeverSet, vec![site, boolean(is_update)]);
            *expr = then(when(not(flag.read()), fault), take(expr));
        }
    }

    /// `decides` unless the value is only passed on, by the compiler or by the library.
    pub(super) fn check_read(&mut self, expr: &mut Expr, decides: bool) {
        let ExprKind::Read(place) = &mut expr.kind else { return self.expr(expr) };
        let (flag, site) = (self.flag_of(place), self.site_of(place));
        self.guard(place, if decides && self.is_telling(place) { Runtime::Use } else { Runtime::Read });
        self.note_shallow_copy(place);
        self.require_flag(expr, flag, site, false);
    }

    pub(super) fn check_assignment(&mut self, expr: &mut Expr) {
        let ExprKind::Assign(place, value) = &mut expr.kind else { return };
        let is_variable = matches!(place.kind, PlaceKind::Local(_)) && !self.types().is_aggregate(place.ty);
        let is_whole = |checker: &Self, place: &Place| checker.is_guarded(place) && !checker.is_bit_field(place);
        let is_result = matches!(&place.kind, PlaceKind::Deref(pointer) if matches!(pointer.kind, ExprKind::Call(_)));
        match &mut value.kind {
            _ if is_result && place.ty == TypeId::CHAR && self.frame.is_some() => {
                let mut steps = Vec::new();
                self.expr(value);
                self.hoist(value, &mut steps);
                self.stored = Some((**value).clone());
                self.guard(place, Runtime::Write);
                *expr = after_steps(steps, take(expr));
            }
            ExprKind::Read(source) if !is_variable && is_whole(self, place) && is_whole(self, source) => {
                let marks = self.is_repeated.then(|| self.temporary("copied_marks", TypeId::SIZE));
                self.within(value.span, |checker| checker.guard_with(source, Runtime::CopyFrom, marks.clone()));
                self.note_shallow_copy(source);
                self.guard_with(place, Runtime::CopyTo, marks);
            }
            _ => {
                self.expr(value);
                if let Some(flag) = self.flag_of(place) {
                    self.after(value, |_, _| flag.assign(boolean(true)));
                }
                self.guard(place, Runtime::Write);
            }
        }
    }

    pub(super) fn check_update(&mut self, expr: &mut Expr) {
        let ExprKind::Update(update) = &mut expr.kind else { return };
        let (flag, site) = (self.flag_of(&update.place), self.site_of(&update.place));
        self.expr(&mut update.value);
        let decides = self.frame.is_some() && self.is_telling(&update.place);
        self.guard(&mut update.place, if decides { Runtime::Update } else { Runtime::Write });
        self.check_updating_operation(expr);
        self.require_flag(expr, flag, site, true);
    }

    /// The operations that reach memory through their arguments.
    pub(super) fn check_intrinsic(&mut self, expr: &mut Expr) {
        let ExprKind::Intrinsic(operation, arguments) = &mut expr.kind else { return };
        let mut steps = Vec::new();
        match operation {
            _ if !self.checks_accesses() => {}
            Intrinsic::MemoryCopy | Intrinsic::MemorySet => {
                let source = self.types().element(arguments[1].ty);
                arguments.iter_mut().for_each(|argument| self.hoist(argument, &mut steps));
                let [to, from, count] = [0, 1, 2].map(|index| arguments[index].clone());
                if let Some(ty) = source {
                    steps.push(self.guard_bytes(Runtime::CopyFrom, from.clone(), count.clone()));
                    steps.extend(self.shallow_copy(from, ty));
                }
                steps.push(self.guard_bytes(
                    if source.is_some() { Runtime::CopyTo } else { Runtime::Write },
                    to,
                    count,
                ));
            }
            Intrinsic::AtomicLoad | Intrinsic::AtomicStore | Intrinsic::AtomicExchange | Intrinsic::AtomicFetch(_) => {
                let ty = arguments[0].ty;
                arguments[0] = self.guard_bytes(Runtime::Read, take(&mut arguments[0]), size(1)).cast(ty);
            }
            _ => {}
        }
        *expr = after_steps(steps, take(expr));
    }

    pub(super) fn checks_accesses(&self) -> bool {
        self.is_enabled(parts::MEMORY | parts::UNDEFINED)
    }

    fn is_telling(&self, place: &Place) -> bool {
        let types = self.types();
        let is_wide =
            !types.is_aggregate(place.ty) && !types.is_vector(place.ty) && types.size(place.ty) >= LEAST_TELLING_SIZE;
        (is_wide || place.ty == TypeId::BOOL) && !self.is_bit_field(place)
    }

    pub(super) fn is_bit_field(&self, place: &Place) -> bool {
        matches!(&place.kind, PlaceKind::Field(record, index) if self.types().field(record.ty, *index).bits.is_some())
    }

    fn is_guarded(&self, place: &Place) -> bool {
        let is_reached = match (&root(place).kind, &place.kind) {
            (PlaceKind::Deref(_), _) => true,
            (&PlaceKind::Local(local), _) if self.types().is_aggregate(self.body.locals[local].ty) => {
                self.moved.contains(local)
                    || (self.moved.has_spared(local) && starts_unset(self.unit, self.body.locals[local].ty))
            }
            (&PlaceKind::Local(local), _) => matches!(self.unset[local], Unset::InMemory),
            _ => false,
        };
        is_reached && self.checks_accesses() && !self.is_empty(place.ty)
    }

    /// Checks the way to a place, and has `hook` asked before the place is accessed.
    fn guard(&mut self, place: &mut Place, hook: Runtime) {
        self.guard_with(place, hook, None);
    }

    /// `copied` takes the marks of a copy's source to the test of its target.
    fn guard_with(&mut self, place: &mut Place, hook: Runtime, copied: Option<Place>) {
        let (is_guarded, site) = (self.is_guarded(place), self.site_of(place));
        self.check_path(place, true);
        let variable = place.root_local();
        // A mark that the stack has kept from earlier does no harm.
        if !is_guarded || (hook == Runtime::Write && variable.is_some_and(|it| self.moved.has_spared(it))) {
            return;
        }
        // That a scalar has no value matters only if it is used, copied or stored to.
        let is_passed_on = hook == Runtime::Read && !self.types().is_aggregate(place.ty);
        let wanted = parts::SUSPECT_MARKS | if is_passed_on { 0 } else { parts::UNSET_MARKS };
        // A bit-field has no address, so its record is found again from that of its bytes.
        let (is_bit_field, bytes) = (self.is_bit_field(place), self.types().size(place.ty));
        let align = if is_bit_field { 1 } else { self.types().align(place.ty) };
        let (whole, offset, bytes) = match place.kind {
            PlaceKind::Field(ref mut record, index) if is_bit_field => {
                let field = self.types().field(record.ty, index);
                (&mut **record, field.offset as i64, field.size)
            }
            _ => (place, 0, bytes),
        };
        let moved = |pointer: Expr, by: i64| if by == 0 { pointer } else { pointer.byte_offset(long(by)) };
        let kind = std::mem::replace(&mut whole.kind, PlaceKind::Local(LocalId::from_u32(0)));
        let pointer = match kind {
            PlaceKind::Deref(pointer) => *pointer,
            kind => address(Place { kind, ..*whole }),
        };
        let (mut pointer, mut steps) = (moved(pointer, offset), Vec::new());
        if self.is_repeated || self.stores_site(&pointer) {
            self.hoist_unless_simple(&mut pointer, &mut steps);
        }
        // A crash is told there.
        if variable.is_none() || !self.is_repeated {
            steps.extend(self.store_site(site));
        }
        let marks = self.marks_of(&pointer, bytes, align, wanted).map(|marks| match copied {
            Some(copied) if hook == Runtime::CopyFrom => copied.assign(marks),
            Some(copied) => marks.binary(BinaryOp::Or, copied.read()),
            None => marks,
        });
        let site = self.site(site);
        let checked = match marks {
            Some(marks) => then(when(marks, self.hook(hook, vec![pointer.clone(), size(bytes), site])), pointer),
            None => self.hook(hook, vec![pointer, size(bytes), site]),
        };
        let ty = self.unit.module.types.pointer_to(whole.ty);
        whole.kind = PlaceKind::Deref(Box::new(moved(after_steps(steps, checked), -offset).cast(ty)));
    }

    pub(super) fn guard_bytes(&mut self, hook: Runtime, pointer: Expr, count: Expr) -> Expr {
        let site = self.site(self.span.into());
        self.hook(hook, vec![pointer, count.cast(TypeId::SIZE), site])
    }

    fn site_of(&self, place: &Place) -> Site {
        let subject = if let PlaceKind::Deref(pointer) = &root(place).kind {
            self.named_pointer(pointer)
        } else {
            Span::default()
        };
        Site { span: self.span, subject, declaration: self.declaration_of(place) }
    }

    /// Where the source names the pointer that an address is found from.
    pub(super) fn named_pointer(&self, pointer: &Expr) -> Span {
        match &pointer.kind {
            ExprKind::PointerAdd(first, _) | ExprKind::Cast(first) => self.named_pointer(first),
            ExprKind::Address(place) if let PlaceKind::Deref(first) = &root(place).kind => self.named_pointer(first),
            ExprKind::Read(_) if !self.is_this(pointer) && pointer.span != self.span => pointer.span,
            _ => Span::default(),
        }
    }

    pub(super) fn is_this(&self, pointer: &Expr) -> bool {
        matches!(pointer.kind, ExprKind::Read(Place { kind: PlaceKind::Local(local), .. }) if self.body.locals[local].name == "this")
    }

    pub(super) fn declaration_of(&self, place: &Place) -> Span {
        let variable = match &place.kind {
            PlaceKind::Local(local) => self.variables[*local],
            PlaceKind::Global(global) => self.unit.module.links.globals[*global],
            PlaceKind::Field(record, index) => return self.types().field(record.ty, *index).span,
            PlaceKind::Index(array, _) => return self.declaration_of(array),
            PlaceKind::Deref(_) => None,
        };
        variable.map_or(Span::default(), |variable| self.program[variable].span)
    }
}

pub(super) fn root(place: &Place) -> &Place {
    match &place.kind {
        PlaceKind::Field(whole, _) | PlaceKind::Index(whole, _) => root(whole),
        PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Deref(_) => place,
    }
}
