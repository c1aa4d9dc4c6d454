//! Which small variables can stay on the stack although their address is taken. If it goes only to functions that keep
//! no copy of it, stay within the object and read nothing before it is set, the record could tell nothing about them.
//!
//! ```text
//! Point step(1, 0);      the constructor sets both members
//! here += step;          and the operator only reads them, so 'step' needs no slot
//! ```
//!
//! A wrong answer could hide a fault, but raise none.

use cranelift_entity::{EntitySet, SecondaryMap};
use glassc_frontend::program::{FunctionName, TemplateArgument};
use smallvec::{SmallVec, smallvec};

use super::containers;
use crate::ir::{
    Block, Body, Call, Callee, Expr, ExprKind, FunctionId, Intrinsic, LocalId, Place, PlaceKind, Stmt, StmtKind, Type,
    TypeId, Types, Visitor,
};
use crate::unit::{Routine, Runtime, Unit};

/// A set of an object's bytes.
type Bytes = u128;

/// A longer chain of calls is taken to keep the address, which bounds this search's own stack.
const DEEPEST_CHAIN: usize = 16;

/// What a function does to one of its variables, or to what one of its parameters points at.
#[derive(Clone, Copy, Default)]
struct Treatment {
    escapes: bool,
    is_returned: bool,
    /// Perhaps before the function has set them.
    read: Bytes,
    /// On every path so far.
    set: Bytes,
}

#[derive(Default)]
pub(super) struct Confinement {
    /// Empty while a function is being looked at, so that recursion lets an address escape.
    parameters: SecondaryMap<FunctionId, Option<Vec<Treatment>>>,
    pub confined: SecondaryMap<FunctionId, EntitySet<LocalId>>,
    depth: usize,
}

impl Confinement {
    pub fn examine(&mut self, unit: &Unit<'_>, function: FunctionId) {
        let Some(body) = &unit.module.functions[function].body else { return };
        if self.parameters[function].is_none() && self.depth < DEEPEST_CHAIN {
            self.parameters[function] = Some(Vec::new());
            self.depth += 1;
            let (confined, parameters) = Flow::through(self, unit, body);
            self.depth -= 1;
            (self.confined[function], self.parameters[function]) = (confined, Some(parameters));
        }
    }
}

#[derive(Clone, Copy)]
struct Target {
    /// A local's index, or after all those, that of a parameter which points at the object.
    object: usize,
    /// Where in the object, if that is sure.
    offset: Option<u64>,
}

type Targets = SmallVec<[Target; 2]>;

/// Follows one body in the order of evaluation.
struct Flow<'a, 'p> {
    known: &'a mut Confinement,
    unit: &'a Unit<'p>,
    body: &'a Body,
    objects: Vec<Treatment>,
    /// What each pointer was declared with.
    aliases: SecondaryMap<LocalId, Targets>,
    /// The earlier values of `set`, to go back to where paths join.
    undo: Vec<(usize, Bytes)>,
    /// The length of `undo` at the innermost `switch`.
    switch: usize,
    /// For each parameter, what every return so far has found set.
    set_on_return: Vec<Bytes>,
    erases: bool,
}

impl<'a, 'p> Flow<'a, 'p> {
    fn through(known: &'a mut Confinement, unit: &'a Unit<'p>, body: &'a Body) -> (EntitySet<LocalId>, Vec<Treatment>) {
        let (types, count) = (&unit.module.types, body.locals.len());
        let mut flow = Flow {
            known,
            unit,
            body,
            objects: vec![Treatment::default(); count + body.parameters.len()],
            aliases: SecondaryMap::new(),
            undo: Vec::new(),
            switch: 0,
            set_on_return: vec![Bytes::MAX; body.parameters.len()],
            erases: false,
        };
        for (index, &parameter) in body.parameters.iter().enumerate() {
            flow.objects[parameter.as_u32() as usize].set = Bytes::MAX;
            flow.aliases[parameter] = smallvec![Target { object: count + index, offset: Some(0) }];
        }
        flow.block(&body.block);
        flow.note_return();
        let mut confined = EntitySet::new();
        for ((id, local), treatment) in body.locals.iter().zip(&flow.objects) {
            if !treatment.escapes
                && types.size(local.ty) <= Bytes::BITS.into()
                && treatment.read & data_bytes(types, local.ty) == 0
                && !containers::needs_record(unit, local.ty, flow.erases)
            {
                confined.insert(id);
            }
        }
        let parameters = flow.objects[count..].iter().zip(flow.set_on_return);
        (confined, parameters.map(|(&treatment, set)| Treatment { set, ..treatment }).collect())
    }

    fn types(&self) -> &'a Types {
        &self.unit.module.types
    }

    fn escape(&mut self, targets: &[Target]) {
        targets.iter().for_each(|target| self.objects[target.object].escapes = true);
    }

    /// Both sets count from where the targets point.
    fn access(&mut self, targets: &[Target], read: Bytes, set: Bytes) {
        for &Target { object, offset } in targets {
            let treatment = &mut self.objects[object];
            let anywhere = if read == 0 { 0 } else { Bytes::MAX };
            treatment.read |= offset.map_or(anywhere, |offset| shifted(read, offset)) & !treatment.set;
            if let (Some(offset), 1, 1..) = (offset, targets.len(), set) {
                self.undo.push((object, treatment.set));
                treatment.set |= shifted(set, offset);
            }
        }
    }

    fn go_back_to(&mut self, length: usize) {
        for (object, set) in self.undo.drain(length.min(self.undo.len())..).rev() {
            self.objects[object].set = set;
        }
    }

    fn perhaps<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (length, result) = (self.undo.len(), work(self));
        self.go_back_to(length);
        result
    }

    fn note_return(&mut self) {
        let pointees = &self.objects[self.body.locals.len()..];
        self.set_on_return.iter_mut().zip(pointees).for_each(|(set, pointee)| *set &= pointee.set);
    }

    /// What a place is part of.
    fn storage(&mut self, place: &Place) -> Targets {
        let (mut targets, by) = match &place.kind {
            &PlaceKind::Local(local) => {
                // A pointer that changes, or is pointed at, can no longer be followed.
                let aliased = std::mem::take(&mut self.aliases[local]);
                self.escape(&aliased);
                return smallvec![Target { object: local.as_u32() as usize, offset: Some(0) }];
            }
            PlaceKind::Global(_) => return Targets::new(),
            PlaceKind::Deref(pointer) => return self.value(pointer),
            PlaceKind::Field(record, index) => (self.storage(record), self.types().field(record.ty, *index).offset),
            PlaceKind::Index(array, index) => {
                let (targets, types) = (self.storage(array), self.types());
                self.expr(index);
                let offset = index.as_int().and_then(|it| u64::try_from(it).ok()?.checked_mul(types.size(place.ty)));
                let Some(offset) = offset.filter(|&offset| offset < types.size(array.ty)) else {
                    self.escape(&targets);
                    return Targets::new();
                };
                (targets, offset)
            }
        };
        targets.iter_mut().for_each(|target| target.offset = target.offset.map(|offset| offset + by));
        targets
    }

    fn access_place(&mut self, place: &Place, reads: bool, sets: bool) {
        let (targets, bytes) = (self.storage(place), first_bytes(self.types().size(place.ty)));
        let is_bit_field = matches!(&place.kind, PlaceKind::Field(record, index) if self.types().field(record.ty, *index).bits.is_some());
        self.access(&targets, if reads { bytes } else { 0 }, if sets && !is_bit_field { bytes } else { 0 });
    }

    /// What an expression's value may point into.
    fn value(&mut self, expr: &Expr) -> Targets {
        match &expr.kind {
            ExprKind::Address(place) => return self.storage(place),
            &ExprKind::Read(Place { kind: PlaceKind::Local(local), .. }) if !self.aliases[local].is_empty() => {
                return self.aliases[local].clone();
            }
            ExprKind::Read(place) => self.access_place(place, true, false),
            ExprKind::Assign(place, value) => {
                self.expr(value);
                self.access_place(place, false, true);
            }
            ExprKind::Update(update) => {
                self.expr(&update.value);
                self.access_place(&update.place, true, true);
            }
            ExprKind::Cast(inner) if matches!(expr.ty, TypeId::VOID | TypeId::BOOL) => _ = self.value(inner),
            ExprKind::Cast(inner) if self.keeps_bounds(inner.ty, expr.ty) => return self.value(inner),
            ExprKind::Binary(op, left, right) if op.is_comparison() => _ = (self.value(left), self.value(right)),
            ExprKind::Comma(first, second) => {
                self.value(first);
                return self.value(second);
            }
            ExprKind::Logical(_, left, right) => {
                self.expr(left);
                self.perhaps(|flow| flow.expr(right));
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.expr(condition);
                let arms = [then, otherwise].map(|arm| self.perhaps(|flow| flow.value(arm)));
                return arms.into_iter().flatten().map(|target| Target { offset: None, ..target }).collect();
            }
            ExprKind::Call(call) if self.orders_pointers(call) => {
                for argument in call.arguments.iter().rev() {
                    match argument.kind {
                        ExprKind::Address(Place { kind: PlaceKind::Local(it), .. }) if !self.aliases[it].is_empty() => {
                        }
                        _ => _ = self.value(argument),
                    }
                }
            }
            ExprKind::Call(call) => return self.call(call),
            ExprKind::Intrinsic(Intrinsic::MemoryCopy | Intrinsic::MemorySet, arguments) => self.fill(arguments),
            _ => expr.walk(self),
        }
        Targets::new()
    }

    /// `std::less` and its kin only compare pointers, which they may get by reference [comparisons.general]. A program that
    /// so finds out which way the stack grows needs its variables to be there.
    fn orders_pointers(&self, call: &Call) -> bool {
        let (Callee::Direct(callee), program) = (&call.callee, self.unit.program) else { return false };
        let class = self.unit.module.links.functions[*callee].and_then(|it| program[it].class()).map(|it| &program[it]);
        class.is_some_and(|class| {
            let compared = class.instance.and_then(|instance| program.types[instance.arguments].first());
            class.span.is_system()
                && matches!(compared, Some(&TemplateArgument::Type(ty)) if program.types.pointee(ty).is_some())
                && matches!(program.names.text(class.name), "less" | "greater" | "less_equal" | "greater_equal")
        })
    }

    fn keeps_bounds(&self, from: TypeId, to: TypeId) -> bool {
        let pointees = self.types().element(from).zip(self.types().element(to));
        pointees.is_some_and(|(from, to)| to == from || to == TypeId::VOID)
    }

    /// A copy or a filling, with its target, its source and its size.
    fn fill(&mut self, arguments: &[Expr]) {
        let count = arguments[2].as_int().and_then(|count| u64::try_from(count).ok());
        self.expr(&arguments[2]);
        for (index, pointer) in arguments[..2].iter().enumerate().rev() {
            let (targets, types) = (self.value(pointer), self.types());
            let room = types.element(pointer.ty).filter(|&it| it != TypeId::VOID).map(|pointee| types.size(pointee));
            match count.filter(|&count| Some(count) <= room).map(first_bytes) {
                Some(bytes) if index == 0 => self.access(&targets, 0, bytes),
                Some(bytes) => self.access(&targets, bytes, 0),
                None => self.escape(&targets),
            }
        }
    }

    fn call(&mut self, call: &Call) -> Targets {
        let arguments: SmallVec<[Targets; 4]> = call.arguments.iter().rev().map(|it| self.value(it)).collect();
        let callee = match &call.callee {
            &Callee::Direct(callee) => callee,
            Callee::Indirect(target) | Callee::Virtual { vptr: target, .. } => {
                self.expr(target);
                arguments.iter().for_each(|targets| self.escape(targets));
                return Targets::new();
            }
        };
        let (program, declared) = (self.unit.program, self.unit.module.links.functions[callee]);
        self.erases |= declared.is_some_and(|it| containers::is_erase(program, &program[it]));
        if arguments.iter().all(|it| it.is_empty())
            || self.unit.routine_of(callee) == Routine::Runtime(Runtime::Constructed)
        {
            return Targets::new();
        }
        // The record must know of a destructor that is called by name.
        let is_destructor = declared.is_some_and(|it| program[it].name == FunctionName::Destructor);
        self.known.examine(self.unit, callee);
        let treatments = self.known.parameters[callee].clone().filter(|_| !is_destructor).unwrap_or_default();
        let mut result = Targets::new();
        for (index, targets) in arguments.iter().rev().enumerate() {
            let Some(treatment) = treatments.get(index).filter(|treatment| !treatment.escapes) else {
                self.escape(targets);
                continue;
            };
            self.access(targets, treatment.read, 0);
            result.extend(targets.iter().filter(|_| treatment.is_returned).map(|&it| Target { offset: None, ..it }));
        }
        arguments.iter().rev().zip(treatments).for_each(|(targets, treatment)| self.access(targets, 0, treatment.set));
        result
    }

    /// A pointer cannot outlive a variable that was in scope before it, but it can a temporary.
    fn declare(&mut self, local: LocalId, value: &Expr) {
        for target in self.value(value) {
            match self.body.locals.get(LocalId::from_u32(target.object as u32)) {
                Some(pointee) if pointee.synthetic => self.escape(&[target]),
                _ => self.aliases[local].push(target),
            }
        }
        self.objects[local.as_u32() as usize].set = Bytes::MAX;
    }

    fn branch(&mut self, block: &Block) {
        self.perhaps(|flow| flow.block(block));
    }
}

impl Visitor for Flow<'_, '_> {
    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Declare(local, Some(value)) => self.declare(*local, value),
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Return(value) => {
                for target in value.as_ref().map(|value| self.value(value)).unwrap_or_default() {
                    let treatment = &mut self.objects[target.object];
                    treatment.is_returned = true;
                    treatment.escapes |= target.object < self.body.locals.len();
                }
                self.note_return();
            }
            StmtKind::If { condition, then, otherwise } => {
                self.expr(condition);
                self.branch(then);
                self.branch(otherwise);
            }
            StmtKind::Loop(repeat) => {
                repeat.condition.iter().for_each(|condition| self.perhaps(|flow| flow.expr(condition)));
                self.branch(&repeat.body);
                self.branch(&repeat.step);
            }
            StmtKind::Switch { value, body } => {
                self.expr(value);
                let outer = std::mem::replace(&mut self.switch, self.undo.len());
                self.branch(body);
                self.switch = outer;
            }
            StmtKind::Case { .. } | StmtKind::Default => self.go_back_to(self.switch),
            StmtKind::Label(_) => self.go_back_to(0),
            StmtKind::Cleanup(cleanup) => self.branch(&cleanup.body),
            StmtKind::Try(attempt) => {
                self.branch(&attempt.body);
                attempt.handlers.iter().for_each(|handler| self.branch(&handler.body));
            }
            _ => stmt.walk(self),
        }
    }

    /// Its value goes where it cannot be followed.
    fn expr(&mut self, expr: &Expr) {
        let targets = self.value(expr);
        self.escape(&targets);
    }
}

fn first_bytes(count: u64) -> Bytes {
    !shifted(Bytes::MAX, count)
}

fn shifted(bytes: Bytes, offset: u64) -> Bytes {
    if offset < Bytes::BITS.into() { bytes << offset } else { 0 }
}

/// Those that are not padding.
fn data_bytes(types: &Types, ty: TypeId) -> Bytes {
    let Type::Record(record) = types[ty] else { return first_bytes(types.size(ty)) };
    let fields = types[record].fields.iter();
    fields.fold(0, |bytes, field| bytes | shifted(data_bytes(types, field.ty) & first_bytes(field.size), field.offset))
}
