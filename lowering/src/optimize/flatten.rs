//! Gives every side effect a statement of its own, so that no later pass need think about the order of evaluation.
//!
//! ```text
//! while (next(&it) && n++ < limit)        for (;;) {
//!     use(it.item);                           if (next(&it)) { old = n; n = old + 1; value = old < limit; }
//!                                             else value = 0;
//!                                             if (!value) break;
//!                                             use(it.item);
//!                                         }
//! ```
//!
//! Invariant: effects keep their order, and an operand is read before the effects of those that follow it.
//!
//! In a flat body an expression statement is `action;`, `local = action;` or `place = value;`, where an
//! [action](is_action) has only pure operands, and every other expression is pure. A record value is always read from
//! a place. There are no declarations and no plain blocks.

use smallvec::SmallVec;

use super::context::Context;
use super::flat::{self, Locals, as_local, as_local_read, assignment, blocks_of, is_action, take};
use super::fold;
use super::memory::library;
use crate::ir::{
    BinaryOp, Block, Body, Callee, Expr, ExprKind, Intrinsic, LocalId, LogicalOp, Loop, Place, PlaceKind, Span, Stmt,
    StmtKind, Type, TypeId, UnaryOp, Update, UpdateForm,
};

pub fn flatten(context: Context, body: &mut Body) {
    let first_temporary = body.locals.next_key();
    let mut flattener =
        Flattener { context, locals: &mut body.locals, first_temporary, output: Block::new(), span: Span::default() };
    flattener.block(&mut body.block);
}

struct Flattener<'a> {
    context: Context<'a>,
    locals: &'a mut Locals,
    /// No operand of an expression changes the temporary of another.
    first_temporary: LocalId,
    output: Block,
    span: Span,
}

type Operands<'e> = SmallVec<[&'e mut Expr; 4]>;

impl Flattener<'_> {
    fn block(&mut self, block: &mut Block) {
        let statements = std::mem::take(block);
        *block = self.collect(|this| statements.into_iter().for_each(|stmt| this.stmt(stmt)));
    }

    /// Returns the statements that `emit` makes.
    fn collect(&mut self, emit: impl FnOnce(&mut Self)) -> Block {
        let (outer, span) = (std::mem::take(&mut self.output), self.span);
        emit(self);
        self.span = span;
        std::mem::replace(&mut self.output, outer)
    }

    fn stmt(&mut self, mut stmt: Stmt) {
        self.span = stmt.span;
        let start = self.output.len();
        match stmt.kind {
            StmtKind::Declare(local, None) => self.locals[local].may_be_unset = true,
            StmtKind::Note => {}
            StmtKind::Declare(local, Some(value)) => {
                let place = flat::local_place(self.locals, local);
                self.initialize(place, self.context.types.size(value.ty), value, false);
            }
            StmtKind::Expr(expr) => self.effects(expr),
            StmtKind::Block(block) => block.into_iter().for_each(|stmt| self.stmt(stmt)),
            StmtKind::Return(Some(value)) if value.ty == TypeId::VOID => {
                self.effects(value);
                self.output.push(Stmt::new(StmtKind::Return(None), stmt.span));
            }
            _ => {
                blocks_of(&mut stmt).into_iter().for_each(|block| self.block(block));
                match &mut stmt.kind {
                    StmtKind::If { condition: value, .. }
                    | StmtKind::Switch { value, .. }
                    | StmtKind::Return(Some(value)) => self.purify(value),
                    StmtKind::Loop(repeat) => self.loop_condition(repeat),
                    _ => {}
                }
                return self.output.push(stmt);
            }
        }
        if let Some(last) = self.output[start..].last_mut() {
            last.reasons.append(&mut stmt.reasons);
        }
    }

    fn loop_condition(&mut self, repeat: &mut Loop) {
        let Some(mut condition) = repeat.condition.take() else { return };
        let mut test = self.collect(|this| this.purify(&mut condition));
        if test.is_empty() {
            repeat.condition = Some(condition);
            return;
        }
        let leave = vec![Stmt::new(StmtKind::Break, self.span)];
        test.push(flat::branch(flat::not(condition), leave, Block::new(), self.span));
        if repeat.test_first {
            repeat.body.splice(..0, test);
        } else {
            repeat.step.extend(test);
        }
        repeat.test_first = true;
    }

    fn emit(&mut self, mut expr: Expr) {
        let action = if let ExprKind::Assign(_, value) = &mut expr.kind { value } else { &mut expr };
        if let ExprKind::Call(call) = &mut action.kind
            && let Some(intrinsic) = library::block_move(self.context, call)
        {
            *action = self.move_block(intrinsic, std::mem::take(&mut call.arguments)).cast(action.ty);
            if !matches!(expr.kind, ExprKind::Assign(..)) {
                return;
            }
        }
        self.output.push(Stmt::new(StmtKind::Expr(expr), self.span));
    }

    /// Does what `memcpy` or `memset` does, and gives its result. They move padding too, and heed no type.
    fn move_block(&mut self, intrinsic: Intrinsic, mut arguments: Vec<Expr>) -> Expr {
        let start = self.save(take(&mut arguments[0]));
        arguments[0] = start.clone();
        for pointer in arguments.iter_mut().filter(|argument| self.context.is_pointer(argument.ty)) {
            *pointer = take(pointer).cast(TypeId::CHAR_POINTER).byte_offset(Expr::int(0, TypeId::LONG));
        }
        self.emit(Expr::new(ExprKind::Intrinsic(intrinsic, arguments), TypeId::VOID));
        start
    }

    fn temporary(&mut self, ty: TypeId) -> Place {
        flat::new_local(self.locals, self.context.types, "value".to_owned(), ty)
    }

    /// Evaluates now, and returns an expression that gives the same value later.
    fn save(&mut self, value: Expr) -> Expr {
        let temporary = self.temporary(value.ty);
        self.emit(temporary.clone().assign(value));
        temporary.read()
    }

    fn effects(&mut self, mut expr: Expr) {
        match expr.kind {
            ExprKind::Cast(operand) => self.effects(*operand),
            ExprKind::Comma(first, second) => [*first, *second].into_iter().for_each(|part| self.effects(part)),
            ExprKind::Conditional(mut condition, then, otherwise) => {
                self.purify(&mut condition);
                let [then, otherwise] = [*then, *otherwise].map(|arm| self.collect(|this| this.effects(arm)));
                self.output.push(flat::branch(*condition, then, otherwise, self.span));
            }
            ExprKind::Assign(place, value) => self.assign(*place, *value),
            ExprKind::Update(update) => drop(self.update(*update, false)),
            ExprKind::Logical(..) => self.purify(&mut expr),
            // Zeroing an empty object would cut into whatever shares its byte.
            ExprKind::Intrinsic(Intrinsic::MemorySet, arguments) if self.is_one_empty_object(&arguments) => {
                arguments.into_iter().for_each(|argument| self.effects(argument));
            }
            _ => {
                self.in_order(operands(&mut expr));
                if is_action(&expr) {
                    self.emit(expr);
                }
            }
        }
    }

    fn is_one_empty_object(&self, arguments: &[Expr]) -> bool {
        let [Expr { kind: ExprKind::Address(place), .. }, byte, size] = arguments else { return false };
        let types = self.context.types;
        types.as_record(place.ty).is_some_and(|record| types[record].complete)
            && types.is_empty(place.ty)
            && (byte.as_int(), size.as_int()) == (Some(0), Some(1))
    }

    fn assign(&mut self, mut place: Place, mut value: Expr) {
        if as_local(&place).is_some() && is_action(&value) {
            self.in_order(operands(&mut value));
        } else {
            self.value_then_place(&mut value, &mut place);
        }
        self.emit(place.assign(value));
    }

    fn value_then_place(&mut self, value: &mut Expr, place: &mut Place) {
        let mut operands: Operands = [value].into_iter().collect();
        add_place_operands(place, &mut operands);
        self.in_order(operands);
    }

    /// Emits the effects of an expression, and leaves in its place a pure one that gives its value.
    fn purify(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Comma(first, second) => {
                self.effects(take(first));
                *expr = take(second);
                self.purify(expr);
            }
            ExprKind::Logical(..) | ExprKind::Conditional(..) => *expr = self.choice(take(expr)),
            ExprKind::Cast(operand) if self.context.types.is_aggregate(operand.ty) => {
                *expr = take(operand);
                self.purify(expr);
            }
            ExprKind::Assign(place, value) => {
                self.value_then_place(value, place);
                let (place, value) = ((**place).clone(), take(value));
                *expr = self.store_and_keep(place, value);
            }
            ExprKind::Update(update) => {
                let value = take(&mut update.value);
                *expr = self.update(Update { value, ..(**update).clone() }, true);
            }
            _ => {
                self.in_order(operands(expr));
                if is_action(expr) {
                    *expr = self.save(take(expr));
                }
            }
        }
    }

    /// Returns what the place then holds, which for a bit-field may not be all of the value.
    fn store_and_keep(&mut self, place: Place, value: Expr) -> Expr {
        let is_bit_field = flat::is_bit_field(self.context.types, &place);
        let value = self.save(value);
        self.emit(place.clone().assign(value.clone()));
        if is_bit_field { self.save(place.read()) } else { value }
    }

    /// An operand is saved if a later one has effects, since they might change its value.
    fn in_order(&mut self, mut operands: Operands) {
        let mut ends = SmallVec::<[usize; 4]>::new();
        for operand in &mut operands {
            self.purify(operand);
            ends.push(self.output.len());
        }
        let last_effect = self.output.len();
        for (operand, end) in operands.into_iter().zip(ends).rev() {
            let is_constant = matches!(operand.kind, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_));
            let is_saved = as_local_read(operand).is_some_and(|local| local >= self.first_temporary);
            if end < last_effect && !is_constant && !is_saved {
                *operand = self.save(take(operand));
                self.output[end..].rotate_right(1);
            }
        }
    }

    /// `&&`, `||` and `?:` stay expressions unless an operand that may be skipped has effects.
    fn choice(&mut self, expr: Expr) -> Expr {
        let truth = |value| Expr::int(value, TypeId::BOOL);
        let (mut condition, mut arms) = match expr.kind {
            ExprKind::Conditional(condition, then, otherwise) => (*condition, [*then, *otherwise]),
            ExprKind::Logical(LogicalOp::And, left, right) => (*left, [*right, truth(0)]),
            ExprKind::Logical(LogicalOp::Or, left, right) => (*left, [truth(1), *right]),
            other => unreachable!("{other:?} is not a choice"),
        };
        self.purify(&mut condition);
        let mut blocks = arms.each_mut().map(|arm| self.collect(|this| this.purify(arm)));
        if blocks.iter().all(Block::is_empty) && !self.context.types.is_aggregate(expr.ty) {
            let [then, otherwise] = arms;
            return fold::choose(condition, then.cast(expr.ty), otherwise);
        }
        let result = self.temporary(expr.ty);
        for (block, arm) in blocks.iter_mut().zip(arms) {
            block.push(assignment(result.clone(), arm, self.span));
        }
        let [then, otherwise] = blocks;
        self.output.push(flat::branch(condition, then, otherwise, self.span));
        result.read()
    }

    /// Once the place is pure it can be named twice. The result means nothing unless `is_used`.
    fn update(&mut self, update: Update, is_used: bool) -> Expr {
        let Update { mut place, op, mut value, operation_type, form } = update;
        self.value_then_place(&mut value, &mut place);
        let gives_old = is_used && form == UpdateForm::Postfix;
        let mut old = place.clone().read();
        if gives_old || place.volatile {
            old = self.save(old);
        }
        let left = old.clone().cast(operation_type);
        let new = if !self.context.is_pointer(operation_type) {
            left.binary(op, value)
        } else {
            if op == BinaryOp::Subtract {
                value = Expr::new(ExprKind::Unary(UnaryOp::Negate, Box::new(value.cast(TypeId::LONG))), TypeId::LONG);
            }
            Expr::new(ExprKind::PointerAdd(Box::new(left), Box::new(value)), operation_type)
        };
        let new = new.cast(place.ty);
        if is_used && !gives_old {
            return self.store_and_keep(place, new);
        }
        self.emit(place.assign(new));
        old
    }

    /// `size` is less than the type's for a base whose tail padding is reused.
    fn initialize(&mut self, place: Place, size: u64, mut value: Expr, is_zeroed: bool) {
        let types = self.context.types;
        match &mut value.kind {
            ExprKind::Int(0) | ExprKind::Float(0) if is_zeroed => {}
            ExprKind::Aggregate(parts) => {
                let needs_zero = !is_zeroed && !types.is_covered_by(place.ty, parts.len());
                if needs_zero {
                    self.bytes(Intrinsic::MemorySet, place.clone(), Expr::int(0, TypeId::INT), size);
                }
                for (index, part) in parts.drain(..) {
                    let (place, size) = self.part(place.clone(), index);
                    self.initialize(place, size, part, is_zeroed || needs_zero);
                }
            }
            ExprKind::String(string) if types.is_aggregate(place.ty) => {
                let length = size.min(string.bytes.len() as u64);
                if length < size && !is_zeroed {
                    self.bytes(Intrinsic::MemorySet, place.clone(), Expr::int(0, TypeId::INT), size);
                }
                self.bytes(Intrinsic::MemoryCopy, place, Expr { ty: TypeId::CHAR_POINTER, ..value }, length);
            }
            _ if types.is_aggregate(place.ty) && size < types.size(place.ty) => {
                let whole = self.temporary(value.ty);
                self.assign(whole.clone(), value);
                self.bytes(Intrinsic::MemoryCopy, place, self.context.address_of(whole), size);
            }
            _ => self.assign(place, value),
        }
    }

    /// An element or a field, with the bytes that are its alone.
    fn part(&self, whole: Place, index: u64) -> (Place, u64) {
        let (types, volatile) = (self.context.types, whole.volatile);
        let (ty, size, kind) = if let Type::Array { element, .. } = types[whole.ty] {
            let index = Expr::int(index.into(), TypeId::LONG);
            (element, types.size(element), PlaceKind::Index(Box::new(whole), Box::new(index)))
        } else {
            let field = types.field(whole.ty, index as u32);
            (field.ty, field.size, PlaceKind::Field(Box::new(whole), index as u32))
        };
        (Place { kind, ty, volatile }, size)
    }

    fn bytes(&mut self, intrinsic: Intrinsic, to: Place, from: Expr, size: u64) {
        let arguments = vec![self.context.address_of(to), from, Expr::int(size.into(), TypeId::SIZE)];
        self.emit(Expr::new(ExprKind::Intrinsic(intrinsic, arguments), TypeId::VOID));
    }
}

/// The operands of a node that evaluates all of them, in the order of evaluation.
fn operands(expr: &mut Expr) -> Operands<'_> {
    let mut operands = Operands::new();
    match &mut expr.kind {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Function(_) => {}
        ExprKind::Read(place) | ExprKind::Address(place) => add_place_operands(place, &mut operands),
        ExprKind::Unary(_, operand) | ExprKind::Cast(operand) => operands.push(operand),
        ExprKind::Binary(_, left, right)
        | ExprKind::PointerAdd(left, right)
        | ExprKind::ByteOffset(left, right)
        | ExprKind::PointerDifference(left, right) => operands.extend([&mut **left, &mut **right]),
        ExprKind::Call(call) => {
            operands.extend(call.arguments.iter_mut().rev());
            if let Callee::Indirect(target) | Callee::Virtual { vptr: target, .. } = &mut call.callee {
                operands.push(target);
            }
        }
        ExprKind::Intrinsic(_, arguments) => operands.extend(arguments),
        ExprKind::Aggregate(_)
        | ExprKind::Logical(..)
        | ExprKind::Conditional(..)
        | ExprKind::Comma(..)
        | ExprKind::Assign(..)
        | ExprKind::Update(_) => unreachable!("this kind of expression is flattened by itself"),
    }
    operands
}

fn add_place_operands<'e>(place: &'e mut Place, operands: &mut Operands<'e>) {
    match &mut place.kind {
        PlaceKind::Local(_) | PlaceKind::Global(_) => {}
        PlaceKind::Deref(pointer) => operands.push(pointer),
        PlaceKind::Field(record, _) => add_place_operands(record, operands),
        PlaceKind::Index(array, index) => {
            add_place_operands(array, operands);
            operands.push(index);
        }
    }
}
