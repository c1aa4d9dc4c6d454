//! Rewrites expressions from their leaves up. Each visit leaves one value among the parts; a place leaves its address.

use super::Numbering;
use super::known::Content;
use crate::ir::{BinaryOp, Expr, ExprKind, GlobalRole, Intrinsic, Place, PlaceKind, VisitorMut};
use crate::optimize::flat::{self, as_local_read, is_action};
use crate::optimize::fold;
use crate::optimize::memory::{Base, Effects, Location, library};
use crate::optimize::values::{Node, Value, Values};

/// How many steps from its base an address may be and still be worked out anew at each use.
const ADDRESS_DEPTH_LIMIT: u32 = 16;

/// For an integer, a function, or a place in a vtable.
pub fn as_constant(values: &Values, value: Value) -> Option<Expr> {
    let context = values.context;
    match values[value] {
        Node::Int(number) => Some(Expr::int(number, values.ty(value))),
        Node::Function(function) => Some(fold::function_address(context, function)),
        Node::Offset(root, distance)
            if let (Node::Global(global), Node::Int(offset)) = (values[root], values[distance])
                && matches!(context.module.globals[global].role, GlobalRole::Vtable(_)) =>
        {
            Some(fold::global_address(context, global, offset as i64))
        }
        _ => None,
    }
}

impl VisitorMut for Numbering<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        let (context, ty, is_read) = (self.memory.context, expr.ty, matches!(expr.kind, ExprKind::Read(_)));
        let mut value = if let ExprKind::Read(place) = &mut expr.kind {
            let content = self.read(place);
            if let Some(name) = content.name {
                *expr = self.names[name as usize].clone().cast(ty);
            }
            self.values.cast(content.value, ty)
        } else {
            let start = self.parts.len();
            expr.walk_mut(self);
            let value = self.values.of_expr(expr, &self.parts[start..]);
            self.parts.truncate(start);
            value
        };
        if let ExprKind::Call(call) = &mut expr.kind {
            self.found_callee |= fold::call(self.memory, call);
            if let Some(result) = library::result(context, call) {
                *expr = result.cast(ty);
            }
        }
        fold::expr(self.memory, expr);
        value = match expr.as_int() {
            Some(number) => self.values.int(number, ty),
            None => self.settled(value),
        };
        // The address of a vtable is best left as it is written, which names its slot.
        let is_worth_it = is_read || self.values.as_int(value).is_some();
        if is_worth_it && let Some(constant) = as_constant(&self.values, value) {
            *expr = if let Some(number) = constant.as_int() { Expr::int(number, ty) } else { constant.cast(ty) };
        }
        self.parts.push(value);
    }

    fn place(&mut self, place: &mut Place) {
        let start = self.parts.len();
        place.walk_mut(self);
        let address = self.values.address_of(place, &self.parts[start..]);
        self.parts.truncate(start);
        self.parts.push(address);
        fold::place(self.memory.context, place);
    }
}

impl Numbering<'_> {
    pub(super) fn evaluate(&mut self, expr: &mut Expr) -> Value {
        self.expr(expr);
        self.parts.pop().expect("a visit leaves a value")
    }

    fn locate(&mut self, place: &mut Place) -> (Value, Location) {
        self.place(place);
        let address = self.parts.pop().expect("a visit leaves a value");
        let (types, start) = (self.memory.context.types, Location::at(&mut self.values, address));
        (address, if flat::is_bit_field(types, place) { start.blurred() } else { start.sized(types.size(place.ty)) })
    }

    /// The constant that the tests so far have shown a value to be, or else that value.
    fn settled(&mut self, value: Value) -> Value {
        let Some(known) = &self.known else { return value };
        // `!(9 < n)` settles `20 < n`.
        let implies = |&(test, outcome): &(Value, Value)| match (self.values[test], self.values[value]) {
            (Node::Binary(BinaryOp::Less, own, tested), Node::Binary(BinaryOp::Less, other, same))
                if tested == same =>
            {
                let bounds = self.values.as_int(own).zip(self.values.as_int(other));
                self.values.as_int(outcome) == Some(0) && bounds.is_some_and(|(own, other)| own <= other)
            }
            _ => false,
        };
        known.outcome(value).or_else(|| known.outcomes().iter().find(|it| implies(it)).map(|it| it.1)).unwrap_or(value)
    }

    fn is_plain_scalar(&self, place: &Place) -> bool {
        let types = self.memory.context.types;
        !place.volatile && !types.is_aggregate(place.ty) && !flat::is_bit_field(types, place)
    }

    fn read(&mut self, place: &mut Place) -> Content {
        let cell = (!self.memory.is_in_register(place)).then(|| self.locate(place));
        let fresh = |values: &mut Values| Content { value: values.unknown(place.ty), name: None };
        let is_plain = self.is_plain_scalar(place);
        match (self.memory.register(place), cell, &mut self.known) {
            (Some(local), ..) if self.memory.is_value(local, self.locals) => {
                *self.contents[local].get_or_insert_with(|| fresh(&mut self.values))
            }
            (Some(local), _, Some(known)) => known.variable(local).unwrap_or_else(|| {
                let content = fresh(&mut self.values);
                known.set_variable(local, content);
                content
            }),
            (None, Some((address, location)), Some(known)) if is_plain => {
                let fits = |it: &Content| self.memory.context.have_same_bits(self.values.ty(it.value), place.ty);
                let content = known.cell(address, location.size).filter(fits).unwrap_or_else(|| {
                    let content = fresh(&mut self.values);
                    known.learn_cell(address, location, content);
                    content
                });
                if flat::is_vptr(self.memory.context.types, place) {
                    self.vptrs.insert(content.value, address);
                }
                content
            }
            _ => fresh(&mut self.values),
        }
    }

    /// Notes what an expression statement does, and returns whether that is anything.
    pub(super) fn perform(&mut self, expr: &mut Expr) -> bool {
        let ExprKind::Assign(place, source) = &mut expr.kind else {
            self.evaluate(expr);
            return self.act(expr);
        };
        let value = self.evaluate(source);
        self.act(source);
        if matches!(&source.kind, ExprKind::Call(call) if library::allocates(self.memory.context, call)) {
            self.new_blocks.insert(value);
        }
        let name = self.is_stable(source, ADDRESS_DEPTH_LIMIT).then(|| self.add_name((**source).clone()));
        let content = Content { value, name };
        match self.memory.register(place) {
            Some(local) if self.memory.is_value(local, self.locals) => {
                self.contents[local] = Some(content);
                self.lend_name(place, value);
            }
            Some(local) => self.known.iter_mut().for_each(|known| known.set_variable(local, content)),
            None => {
                let ((address, location), is_plain) = (self.locate(place), self.is_plain_scalar(place));
                self.overwrite(location);
                self.known
                    .iter_mut()
                    .filter(|_| is_plain)
                    .for_each(|known| known.learn_cell(address, location, content));
            }
        }
        true
    }

    fn overwrite(&mut self, location: Location) {
        let Self { memory, values, new_blocks, known: Some(known), .. } = self else { return };
        // Values are numbered as they come to be, and none can point into a block that is allocated after it.
        let is_newer = |block: Location, other: Location| {
            let Base::Value(block) = block.base else { return false };
            new_blocks.contains(&values.root(block))
                && match other.base {
                    Base::Value(other) => values.root(other) < values.root(block),
                    Base::Local(_) | Base::Global(_) => true,
                    Base::Pointee(_) | Base::Unknown => false,
                }
        };
        known.overwrite(|cell| {
            memory.may_overlap(cell, location) && !is_newer(cell, location) && !is_newer(location, cell)
        });
    }

    fn add_name(&mut self, name: Expr) -> u32 {
        self.names.push(name);
        self.names.len() as u32 - 1
    }

    /// A local that is set once can stand for the cell that it was loaded from.
    fn lend_name(&mut self, local: &Place, value: Value) {
        let name = self.names.len() as u32;
        if self.known.as_mut().is_some_and(|known| known.name_cell(value, name)) {
            self.add_name(local.clone().read());
        }
    }

    /// Returns whether the expression does anything.
    fn act(&mut self, expr: &Expr) -> bool {
        let Some(known) = self.known.as_mut().filter(|_| is_action(expr)) else { return is_action(expr) };
        match &expr.kind {
            ExprKind::Intrinsic(Intrinsic::MemoryCopy | Intrinsic::MemorySet, arguments) => {
                let start = self.memory.pointee(&arguments[0]);
                match arguments[2].as_int() {
                    Some(0) => return false,
                    Some(size) => self.overwrite(start.sized(size as u64)),
                    None => self.overwrite(start.blurred()),
                }
            }
            ExprKind::Intrinsic(Intrinsic::Unreachable | Intrinsic::Trap, _) => self.known = None,
            ExprKind::Call(call) if flat::never_returns(self.memory.context.module, call) => self.known = None,
            _ if known.has_cells() => known.undergo(&Effects::of_action(self.memory, expr)),
            _ => {}
        }
        true
    }

    /// Whether an expression is next to free, and gives the same value wherever it stands.
    fn is_stable(&self, expr: &Expr, depth: u32) -> bool {
        let Some(depth) = depth.checked_sub(1) else { return false };
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Function(_) => true,
            ExprKind::Address(place) => self.has_stable_address(place, depth),
            ExprKind::Cast(operand) => {
                self.memory.context.have_same_bits(operand.ty, expr.ty) && self.is_stable(operand, depth)
            }
            ExprKind::ByteOffset(base, count) | ExprKind::PointerAdd(base, count) => {
                count.as_int().is_some() && self.is_stable(base, depth)
            }
            // What `<=>` gives is only ever tested, and each test of it is one of its operands.
            ExprKind::Conditional(_, _, otherwise) if otherwise.as_int().is_none() => {
                fold::is_choice_of_constants(expr, &|condition| {
                    matches!(&condition.kind, ExprKind::Binary(op, left, right)
                        if op.is_comparison() && self.is_stable(left, depth) && self.is_stable(right, depth))
                })
            }
            _ => as_local_read(expr).is_some_and(|local| self.memory.is_value(local, self.locals)),
        }
    }

    fn has_stable_address(&self, place: &Place, depth: u32) -> bool {
        match &place.kind {
            PlaceKind::Local(_) => true,
            PlaceKind::Global(global) => !self.memory.context.module.globals[*global].thread_local,
            PlaceKind::Deref(pointer) => self.is_stable(pointer, depth),
            PlaceKind::Field(record, _) => self.has_stable_address(record, depth),
            PlaceKind::Index(array, index) => index.as_int().is_some() && self.has_stable_address(array, depth),
        }
    }
}
