//! Simplifies one pure node whose operands are simplified already.
//!
//! Cranelift folds arithmetic too, but later. What is folded here decides branches, turns virtual calls into direct
//! ones, and frees objects from their addresses: `*&x` is `x`.
//!
//! Invariant: the node keeps its type and its bits, and an access that may touch any type is named by a type only
//! where its address shows what lies there.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Single};

use super::context::Context;
use super::flat::{self, take};
use super::memory::{self, Base, Location, Memory};
use crate::ir::{
    BinaryOp, Call, Callee, Data, Expr, ExprKind, FloatKind, FunctionId, GlobalId, GlobalRole, Intrinsic, Linkage,
    LocalId, LogicalOp, Place, PlaceKind, Target, Type, TypeId, UnaryOp, Unwind, VectorOp, VisitorMut,
};

pub fn expr(memory: &Memory, expr: &mut Expr) {
    let (context, ty) = (memory.context, expr.ty);
    match &mut expr.kind {
        ExprKind::Cast(tested) if ty == TypeId::BOOL => mask_for_remainder(tested),
        ExprKind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, tested, zero) if zero.as_int() == Some(0) => {
            mask_for_remainder(tested);
        }
        ExprKind::Binary(op @ BinaryOp::Divide, _, divisor) if let Some(bits) = exact_reciprocal(context, divisor) => {
            (*op, divisor.kind) = (BinaryOp::Multiply, ExprKind::Float(bits));
        }
        _ => {}
    }
    if let Some(simpler) = on_each_constant(memory, expr) {
        return *expr = simpler;
    }
    let simpler = match &mut expr.kind {
        ExprKind::Read(place) if !place.volatile => read_constant(context, memory.place(place), ty),
        ExprKind::Address(Place { kind: PlaceKind::Deref(pointer), .. }) => Some(take(pointer).cast(ty)),
        ExprKind::Cast(operand) => cast(memory, operand, ty),
        ExprKind::Unary(op, operand) => match (*op, operand.as_int()) {
            (UnaryOp::Not, _) => Some(flat::not(take(operand))),
            (UnaryOp::Negate, value) => value.and_then(|value| integer(context, value.wrapping_neg(), ty)),
            (UnaryOp::Complement, value) => value.and_then(|value| integer(context, !value, ty)),
        },
        ExprKind::Binary(op, left, right) => binary(memory, *op, left, right).and_then(|it| integer(context, it, ty)),
        ExprKind::Logical(op, left, right) => {
            let (left, right) = (take(left), take(right));
            Some(match op {
                LogicalOp::And => choose(left, right, Expr::int(0, ty)),
                LogicalOp::Or => choose(left, Expr::int(1, ty), right),
            })
        }
        ExprKind::Conditional(condition, then, otherwise) => {
            Some(choose(take(condition), take(then), take(otherwise)).cast(ty))
        }
        // A scalar that is reached by bytes may be of any type, and no cast would keep that known.
        ExprKind::ByteOffset(..) if points_at_scalar(context, ty) => None,
        ExprKind::PointerAdd(base, count) | ExprKind::ByteOffset(base, count) if count.as_int() == Some(0) => {
            Some(take(base).cast(ty))
        }
        ExprKind::Intrinsic(Intrinsic::Vector(VectorOp::Compose), lanes) => Expr::constant_vector(lanes, ty),
        ExprKind::PointerAdd(base, count) => add_constant_steps(base, count, ty),
        _ => None,
    };
    if let Some(simpler) = simpler {
        *expr = simpler;
    }
}

/// `(a == b ? 0 : a < b ? -1 : 1) != 0` is `!(a == b)`.
fn on_each_constant(memory: &Memory, node: &Expr) -> Option<Expr> {
    let operand = match &node.kind {
        ExprKind::Binary(op, left, right) if op.is_comparison() && right.as_int().is_some() => left,
        ExprKind::Cast(operand) if matches!(memory.context.types[node.ty], Type::Bool | Type::Int(_)) => operand,
        _ => return None,
    };
    let ExprKind::Conditional(condition, then, otherwise) = &operand.kind else { return None };
    is_choice_of_constants(operand, &|_| true).then(|| {
        let [then, otherwise] = [then, otherwise].map(|arm| {
            let mut applied = match &node.kind {
                ExprKind::Binary(op, _, right) => (**arm).clone().binary(*op, (**right).clone()),
                _ => (**arm).clone().cast(node.ty),
            };
            expr(memory, &mut applied);
            applied
        });
        choose((**condition).clone(), then, otherwise)
    })
}

/// Whether it is an integer, or one of a few by conditions that pass the test.
pub fn is_choice_of_constants(choice: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
    const DEPTH: u32 = 3;
    fn is_within(depth: u32, choice: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
        match &choice.kind {
            ExprKind::Conditional(condition, then, otherwise) if depth > 0 => {
                [then, otherwise].into_iter().all(|arm| is_within(depth - 1, arm, test)) && test(condition)
            }
            _ => choice.as_int().is_some(),
        }
    }
    is_within(DEPTH, choice, test)
}

fn points_at_scalar(context: Context, pointer: TypeId) -> bool {
    context.types.element(pointer).is_some_and(|it| it != TypeId::VOID && !context.types.is_aggregate(it))
}

/// What a pure expression comes to while a local holds `value`.
pub fn assuming(memory: &Memory, local: LocalId, value: &Expr, expr: &Expr) -> Expr {
    let mut expr = expr.clone();
    Assumption { memory, local, value }.expr(&mut expr);
    expr
}

/// Puts a value wherever a local is read.
pub struct Assumption<'a> {
    pub memory: &'a Memory<'a>,
    pub local: LocalId,
    pub value: &'a Expr,
}

impl VisitorMut for Assumption<'_> {
    fn expr(&mut self, node: &mut Expr) {
        if flat::as_local_read(node) == Some(self.local) {
            *node = self.value.clone().cast(node.ty);
        } else {
            node.walk_mut(self);
        }
        expr(self.memory, node);
    }
}

/// `(p + 1) + 2` is `p + 3`.
fn add_constant_steps(base: &mut Expr, count: &Expr, ty: TypeId) -> Option<Expr> {
    let ExprKind::PointerAdd(start, first_count) = &mut base.kind else { return None };
    let total = (first_count.as_int()? as i64).checked_add(count.as_int()? as i64)?;
    (start.ty == base.ty).then(|| take(start).offset(Expr::int(total.into(), TypeId::LONG)).cast(ty))
}

/// Whether `n % 8` is zero does not depend on the sign of `n`, so a mask can tell.
fn mask_for_remainder(tested: &mut Expr) {
    if let ExprKind::Binary(op @ BinaryOp::Remainder, _, divisor) = &mut tested.kind
        && let ExprKind::Int(divisor @ 1..) = &mut divisor.kind
        && divisor.count_ones() == 1
    {
        (*op, *divisor) = (BinaryOp::And, *divisor - 1);
    }
}

/// To divide by a power of two is to multiply by another, which is several times quicker.
fn exact_reciprocal(context: Context, divisor: &Expr) -> Option<u128> {
    let ExprKind::Float(bits) = divisor.kind else { return None };
    match context.types[divisor.ty] {
        Type::Float(FloatKind::Float) => Single::from_bits(bits).get_exact_inverse().map(Float::to_bits),
        Type::Float(FloatKind::Double) => Double::from_bits(bits).get_exact_inverse().map(Float::to_bits),
        _ => None,
    }
}

pub fn place(context: Context, place: &mut Place) {
    if let PlaceKind::Deref(pointer) = &place.kind
        && matches!(pointer.kind, ExprKind::Address(_) | ExprKind::Cast(_) | ExprKind::ByteOffset(..))
        && !place.volatile
        && let Some(named) = memory::named_place_at(context, pointer, 0, place.ty)
    {
        *place = named;
    }
}

/// Returns whether the call has become direct.
pub fn call(memory: &Memory, call: &mut Call) -> bool {
    let context = memory.context;
    let found = match &call.callee {
        Callee::Direct(_) => None,
        Callee::Indirect(pointer) => as_function(pointer),
        Callee::Virtual { vptr, slot, .. } => match memory.pointee(vptr) {
            Location { base: Base::Global(vtable), offset: Some(offset @ 0..), .. } => {
                context.function_at(vtable, offset as u64 + 8 * u64::from(*slot))
            }
            _ => None,
        },
    };
    let found = found.filter(|&function| context.can_call(call.signature, function));
    if let Some(function) = found {
        call.callee = Callee::Direct(function);
    }
    if matches!(call.callee, Callee::Direct(function) if context.module.functions[function].nothrow) {
        call.unwind = Unwind::Never;
    }
    found.is_some()
}

/// `condition ? then : otherwise` in its simplest form, for pure operands.
pub fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    let logical = |op, left, right| Expr::new(ExprKind::Logical(op, Box::new(left), Box::new(right)), TypeId::BOOL);
    match (condition.as_int(), then.as_int(), otherwise.as_int()) {
        (Some(0), ..) => otherwise,
        (Some(_), ..) => then,
        (_, Some(first), Some(second)) if first == second => then,
        _ if then.ty != TypeId::BOOL => condition.select(then, otherwise),
        (_, Some(1), Some(0)) => condition,
        (_, Some(0), Some(1)) => flat::not(condition),
        (_, _, Some(0)) => logical(LogicalOp::And, condition, then),
        (_, _, Some(_)) => logical(LogicalOp::Or, flat::not(condition), then),
        (_, Some(0), _) => logical(LogicalOp::And, flat::not(condition), otherwise),
        (_, Some(_), _) => logical(LogicalOp::Or, condition, otherwise),
        _ => condition.select(then, otherwise),
    }
}

pub fn integer(context: Context, value: i128, ty: TypeId) -> Option<Expr> {
    match context.types[ty] {
        Type::Bool => Some(Expr::int((value != 0).into(), ty)),
        Type::Int(kind) => Some(Expr::int(kind.wrap(value), ty)),
        Type::Pointer { .. } => Some(Expr::int((value as u64).into(), ty)),
        _ => None,
    }
}

/// Every floating type holds such a number exactly.
fn small_float(value: u16, kind: FloatKind) -> Option<u128> {
    match kind {
        FloatKind::Float => Some(f32::from(value).to_bits().into()),
        FloatKind::Double => Some(f64::from(value).to_bits().into()),
        FloatKind::LongDouble | FloatKind::Quad => None,
    }
}

fn cast(memory: &Memory, operand: &mut Expr, ty: TypeId) -> Option<Expr> {
    let context = memory.context;
    let from = operand.ty;
    match &mut operand.kind {
        _ if from == ty => Some(take(operand)),
        ExprKind::Int(value) if let (Type::Float(kind), Ok(small)) = (&context.types[ty], u16::try_from(*value)) => {
            small_float(small, *kind).map(|bits| Expr::new(ExprKind::Float(bits), ty))
        }
        ExprKind::Int(bits) if context.types.is_vector(ty) => Some(Expr::int(*bits, ty)),
        ExprKind::Cast(inner) if context.types.is_vector(ty) => Some(take(inner).cast(ty)),
        ExprKind::Int(value) => integer(context, *value, ty),
        // An address that went through an integer is an address again.
        ExprKind::Cast(inner) if context.have_same_bits(inner.ty, from) && context.have_same_bits(from, ty) => {
            Some(take(inner).cast(ty))
        }
        ExprKind::Cast(inner) if inner.ty == TypeId::BOOL && ty == TypeId::BOOL => Some(take(inner)),
        _ => (ty == TypeId::BOOL && is_never_null(memory, operand)).then(|| Expr::int(1, ty)),
    }
}

fn binary(memory: &Memory, op: BinaryOp, left: &Expr, right: &Expr) -> Option<i128> {
    let size = memory.context.types.size(left.ty);
    let (Some(first), Some(second), ..=8) = (left.as_int(), right.as_int(), size) else {
        let wants_equal = match op {
            BinaryOp::Equal => true,
            BinaryOp::NotEqual => false,
            _ => return None,
        };
        return Some((are_equal_pointers(memory, left, right)? == wants_equal).into());
    };
    arithmetic(op, first, second, size)
}

/// On two integers of at most 8 bytes. The result is not yet reduced to its type.
pub fn arithmetic(op: BinaryOp, first: i128, second: i128, size: u64) -> Option<i128> {
    let count = || u32::try_from(second).ok().filter(|&count| u64::from(count) < 8 * size);
    Some(match op {
        BinaryOp::Add => first + second,
        BinaryOp::Subtract => first - second,
        BinaryOp::Multiply => first.wrapping_mul(second),
        BinaryOp::Divide => first.checked_div(second)?,
        BinaryOp::Remainder => first.checked_rem(second)?,
        BinaryOp::And => first & second,
        BinaryOp::Or => first | second,
        BinaryOp::Xor => first ^ second,
        BinaryOp::ShiftLeft => first << count()?,
        BinaryOp::ShiftRight => first >> count()?,
        BinaryOp::Equal => (first == second).into(),
        BinaryOp::NotEqual => (first != second).into(),
        BinaryOp::Less => (first < second).into(),
        BinaryOp::LessEqual => (first <= second).into(),
        BinaryOp::Greater => (first > second).into(),
        BinaryOp::GreaterEqual => (first >= second).into(),
    })
}

fn are_equal_pointers(memory: &Memory, left: &Expr, right: &Expr) -> Option<bool> {
    if !memory.context.is_pointer(left.ty) {
        return None;
    }
    if let (Some(first), Some(second)) = (as_function(left), as_function(right)) {
        let [first_symbol, second_symbol] = [first, second].map(|id| &memory.context.module.functions[id].symbol);
        // Two names from elsewhere may be aliases.
        let is_certain = first == second || (first_symbol.linkage.is_emitted() && second_symbol.linkage.is_emitted());
        return is_certain.then_some(first == second);
    }
    if [(left, right), (right, left)]
        .iter()
        .any(|(null, other)| null.as_int() == Some(0) && is_never_null(memory, other))
    {
        return Some(false);
    }
    let (first, second) = (memory.pointee(left), memory.pointee(right));
    let is_vtable = |id: GlobalId| matches!(memory.context.module.globals[id].role, GlobalRole::Vtable(_));
    let is_same = first.offset? == second.offset?;
    match (first.base, second.base) {
        _ if first.base == second.base => Some(is_same),
        (Base::Local(_), Base::Local(_)) if is_same => Some(false),
        // No vptr points at the very start of a vtable, where the end of another might lie.
        (Base::Global(one), Base::Global(other)) if is_vtable(one) && is_vtable(other) => {
            (first.offset > Some(0) && second.offset > Some(0)).then_some(false)
        }
        _ => None,
    }
}

pub fn as_function(pointer: &Expr) -> Option<FunctionId> {
    match &pointer.kind {
        ExprKind::Function(function) => Some(*function),
        ExprKind::Cast(operand) => as_function(operand),
        _ => None,
    }
}

fn is_never_null(memory: &Memory, pointer: &Expr) -> bool {
    let module = memory.context.module;
    let symbol = match (as_function(pointer), memory.pointee(pointer).base) {
        _ if !memory.context.is_pointer(pointer.ty) => return false,
        (Some(function), _) => &module.functions[function].symbol,
        (_, Base::Global(global)) => &module.globals[global].symbol,
        (_, Base::Local(_)) => return true,
        _ => return matches!(pointer.kind, ExprKind::String(_)),
    };
    symbol.linkage != Linkage::WeakImport
}

fn read_constant(context: Context, location: Location, ty: TypeId) -> Option<Expr> {
    let Location { base: Base::Global(global), offset: Some(offset @ 0..), .. } = location else { return None };
    let (data, _) = context.constant_at(global, offset as u64).filter(|it| context.have_same_bits(it.1, ty))?;
    let address = match data {
        Data::Int(value) => return integer(context, *value, ty),
        Data::Zero => return integer(context, 0, ty),
        Data::Float(bits) => return Some(Expr::new(ExprKind::Float(*bits), ty)),
        Data::Address { target: Target::Function(function), addend: 0 } => function_address(context, *function),
        Data::Address { target: Target::Global(global), addend } => global_address(context, *global, *addend),
        Data::Address { .. } | Data::Bytes(_) | Data::Aggregate(_) => return None,
    };
    Some(address.cast(ty))
}

pub fn function_address(context: Context, function: FunctionId) -> Expr {
    Expr::new(ExprKind::Function(function), context.pointer_to(context.module.functions[function].ty))
}

pub fn global_address(context: Context, global: GlobalId, offset: i64) -> Expr {
    let start = context.address_of(Place::new(PlaceKind::Global(global), context.module.globals[global].ty));
    if offset == 0 {
        return start;
    }
    let distance = Expr::int(offset.into(), TypeId::LONG);
    Expr::new(ExprKind::ByteOffset(Box::new(start), Box::new(distance)), TypeId::VOID_POINTER)
}
