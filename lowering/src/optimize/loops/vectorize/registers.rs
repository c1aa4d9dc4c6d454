//! Operations on whole vectors, made of what SSE2 has. A register takes whichever lanes an operation wants.

use super::ranges::Range;
use super::{Group, Registers};
use crate::ir::{BinaryOp, Expr, ExprKind, Intrinsic, SseOperation, TypeId, UnaryOp, VectorOp};
use crate::optimize::context::VECTOR_SIZE;
use crate::optimize::flat::{as_local_read, assignment};

pub fn view(register: Expr, ty: TypeId) -> Expr {
    match register.kind {
        ExprKind::Int(bits) => Expr::int(bits, ty),
        ExprKind::Cast(inner) => inner.cast(ty),
        _ => register.cast(ty),
    }
}

fn operation(op: VectorOp, operands: impl Into<Vec<Expr>>, ty: TypeId) -> Expr {
    Expr::new(ExprKind::Intrinsic(Intrinsic::Vector(op), operands.into()), ty)
}

pub fn sse(op: SseOperation, operands: impl Into<Vec<Expr>>, ty: TypeId) -> Expr {
    operation(VectorOp::Sse(op), operands, ty)
}

pub fn lane(register: Expr, index: u64, ty: TypeId) -> Expr {
    operation(VectorOp::Lane(index as u8), [register], ty)
}

pub fn pairs(registers: Registers) -> impl Iterator<Item = [Expr; 2]> {
    let mut registers = registers.into_iter();
    std::iter::from_fn(move || Some([registers.next()?, registers.next()?]))
}

impl Group<'_, '_> {
    pub(super) fn vector_type(&self, width: u64, is_signed: bool) -> TypeId {
        self.context.vector_of(self.context.integer(width, is_signed))
    }

    pub(super) fn signed(&self, register: Expr, width: u64) -> Expr {
        view(register, self.vector_type(width, true))
    }

    pub(super) fn unsigned(&self, register: Expr, width: u64) -> Expr {
        view(register, self.vector_type(width, false))
    }

    /// Evaluates now, and gives an expression that may be used any number of times.
    pub(super) fn keep(&mut self, register: Expr) -> Expr {
        let inner = if let ExprKind::Cast(inner) = &register.kind { inner } else { &register };
        if inner.as_int().is_some() || as_local_read(inner).is_some() {
            return register;
        }
        let place = self.bulk.speller.new_local("lanes", register.ty);
        self.body.push(assignment(place.clone(), register, self.bulk.speller.span));
        place.read()
    }

    /// The scalar is evaluated before the loop.
    pub(super) fn splat(&mut self, mut lane: Expr) -> Expr {
        let (ty, length) = (self.context.vector_of(lane.ty), (VECTOR_SIZE / self.context.types.size(lane.ty)) as usize);
        if let Some(constant) = Expr::constant_vector(&vec![lane.clone(); length], ty) {
            return constant;
        }
        lane = self.bulk.speller.declare("lane", lane).read();
        self.bulk.speller.declare("spread", operation(VectorOp::Compose, vec![lane; length], ty)).read()
    }

    pub(super) fn constant(&self, width: u64, lane: impl Fn(u64) -> i128) -> Expr {
        let lanes: Vec<_> = (0..VECTOR_SIZE / width).map(|index| Expr::int(lane(index), TypeId::LONG)).collect();
        Expr::constant_vector(&lanes, self.vector_type(width, false)).expect("each lane is a constant")
    }

    /// The result has the lanes of `left`.
    pub(super) fn apply(&mut self, op: BinaryOp, left: Expr, right: Expr) -> Expr {
        self.cost += 1;
        let right = view(right, left.ty);
        left.binary(op, right)
    }

    /// On integers, which wrap.
    pub(super) fn wrapping(&mut self, op: BinaryOp, left: Expr, right: Expr, width: u64) -> Expr {
        self.cost += if (op, width) == (BinaryOp::Multiply, 8) { 7 } else { 0 };
        self.apply(op, self.unsigned(left, width), right)
    }

    pub(super) fn shift(&mut self, op: BinaryOp, register: Expr, count: Expr) -> Expr {
        self.cost += 1;
        register.binary(op, count)
    }

    pub(super) fn invert(&mut self, register: Expr) -> Expr {
        self.cost += 1;
        let ty = register.ty;
        Expr::new(ExprKind::Unary(UnaryOp::Complement, Box::new(register)), ty)
    }

    pub(super) fn compare(&mut self, op: BinaryOp, left: Expr, right: Expr, width: u64) -> Expr {
        self.cost += 1;
        let right = view(right, left.ty);
        operation(VectorOp::Compare(op), [left, right], self.vector_type(width, true))
    }

    pub(super) fn choose(&mut self, mask: Expr, then: Expr, otherwise: Expr, width: u64) -> Expr {
        let mask = self.keep(self.unsigned(mask, width));
        match (then.as_int(), otherwise.as_int()) {
            (Some(-1), Some(0)) => mask,
            (_, Some(0)) => self.apply(BinaryOp::And, mask, then),
            (Some(0), _) => {
                let opposite = self.invert(mask);
                self.apply(BinaryOp::And, opposite, otherwise)
            }
            _ => {
                let opposite = self.invert(mask.clone());
                let (then, otherwise) =
                    (self.apply(BinaryOp::And, mask, then), self.apply(BinaryOp::And, opposite, otherwise));
                self.cost -= 2;
                self.apply(BinaryOp::Or, then, otherwise)
            }
        }
    }

    /// The `Less` or the `Greater` in each lane.
    pub(super) fn extreme(&mut self, op: BinaryOp, operands: [Expr; 2], width: u64, is_signed: bool) -> Expr {
        let [left, right] = operands.map(|operand| self.keep(view(operand, self.vector_type(width, is_signed))));
        let mask = self.compare(op, left.clone(), right.clone(), width);
        let result = self.choose(mask, left, right, width);
        self.cost = self.cost.saturating_sub(if width < 8 { 2 } else { 0 });
        result
    }

    /// Takes each lane from the lanes of both, by its number.
    pub(super) fn shuffle(&mut self, operands: [Expr; 2], width: u64, source: impl Fn(u64) -> u64) -> Expr {
        self.cost += 1;
        let indices = self.constant(1, |byte| (source(byte / width) * width + byte % width).into());
        let [first, second] = operands.map(|operand| self.unsigned(operand, 1));
        operation(VectorOp::Shuffle, [first, second, indices], self.vector_type(1, false))
    }

    /// The lower or the upper lanes of both, in turns.
    fn interleave(&mut self, operands: [Expr; 2], width: u64, half: u64) -> Expr {
        let length = VECTOR_SIZE / width;
        self.shuffle(operands, width, |lane| half * length / 2 + lane / 2 + lane % 2 * length)
    }

    /// To lanes twice as wide. Those of masks need only be repeated, so they have no range.
    pub(super) fn widen(&mut self, registers: Registers, width: u64, range: Option<Range>) -> Registers {
        let mut wider = Registers::new();
        for register in registers {
            let (register, zero) = (self.keep(register), self.constant(width, |_| 0));
            let upper = match range {
                None => register.clone(),
                Some(range) if range.least >= 0 => zero,
                Some(_) => {
                    let signs = self.compare(BinaryOp::Greater, self.signed(zero, width), register.clone(), width);
                    self.keep(signs)
                }
            };
            wider.extend([0, 1].map(|half| self.interleave([register.clone(), upper.clone()], width, half)));
        }
        wider
    }

    /// To lanes half as wide, which keep the lower bits. SSE2 only saturates, so what may not fit is cut first.
    pub(super) fn narrow(&mut self, registers: Registers, width: u64, range: Range) -> Registers {
        let half = width / 2;
        let narrow = |pair: [Expr; 2]| {
            let (op, pair) = match width {
                8 => return self.shuffle(pair, half, |lane| 2 * lane),
                4 if range.fits(half, true) => (SseOperation::PackInts, pair),
                4 => (SseOperation::PackInts, pair.map(|register| self.extend_within(register, width, half, true))),
                _ if range.fits(half, true) => (SseOperation::PackShorts, pair),
                _ if range.fits(half, false) => (SseOperation::PackUnsignedShorts, pair),
                _ => (SseOperation::PackUnsignedShorts, pair.map(|it| self.extend_within(it, width, half, false))),
            };
            self.cost += 1;
            sse(op, pair.map(|register| self.signed(register, width)), self.vector_type(half, true))
        };
        pairs(registers).map(narrow).collect()
    }

    /// Extends the lowest `size` bytes of each lane over all of it.
    pub(super) fn extend_within(&mut self, register: Expr, width: u64, size: u64, is_signed: bool) -> Expr {
        if !is_signed {
            return self.wrapping(BinaryOp::And, register, self.constant(width, |_| (1 << (8 * size)) - 1), width);
        }
        let unused = Expr::int((8 * (width - size)).into(), TypeId::INT);
        let raised = self.shift(BinaryOp::ShiftLeft, self.unsigned(register, width), unused.clone());
        self.shift(BinaryOp::ShiftRight, self.signed(raised, width), unused)
    }

    /// Changes the width of the lanes. Without a range they are masks.
    pub(super) fn resize(
        &mut self,
        mut registers: Registers,
        mut from: u64,
        to: u64,
        range: Option<Range>,
    ) -> Registers {
        while from < to {
            (registers, from) = (self.widen(registers, from, range), 2 * from);
        }
        while from > to {
            (registers, from) = (self.narrow(registers, from, range.unwrap_or(Range::MASK)), from / 2);
        }
        registers
    }
}
