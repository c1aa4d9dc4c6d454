//! Prvalues of class, array, complex and vector type, which build their object in place.

use super::address::{Address, Base, Scalar, Stored};
use super::failure::Reason;
use super::memory::code_unit;
use super::subobject::is_hollow;
use super::{Evaluator, Result};
use crate::program::{Bound, Conversion, Expr, ExprKind, FieldId, Type, TypeKind, Value, VariableId};

/// Notices whether initialising an element of the array in `slot` writes to an older object.
#[derive(Clone, Copy, Default)]
pub struct Watch {
    slot: u32,
    first_new_slot: u32,
    has_side_effects: bool,
}

impl Watch {
    pub fn note_write(&mut self, slot: u32) {
        self.has_side_effects |= slot < self.first_new_slot && slot != self.slot;
    }
}

/// An array that is being initialised.
#[derive(Clone, Copy)]
pub struct Array {
    address: Address,
    ty: Type,
    element: Type,
    element_size: i64,
    length: u64,
}

impl Array {
    pub fn size(self) -> i64 {
        self.element_size.saturating_mul(self.length.try_into().unwrap_or(i64::MAX))
    }
    fn at(self, index: u64) -> Address {
        Address { offset: self.address.offset + index as i64 * self.element_size, ..self.address }
    }
}

impl Evaluator<'_> {
    pub(super) fn is_recipe(&self, expr: &Expr) -> bool {
        use TypeKind::{Array, Class, Complex, Vector};
        !expr.is_glvalue()
            && matches!(self.program().types.kind(expr.ty), Class(_) | Array { .. } | Complex(_) | Vector { .. })
    }

    /// Initialises an object or a reference of type `ty`.
    pub(super) fn initialize(&mut self, address: Address, ty: Type, expr: &Expr) -> Result<()> {
        if self.is_recipe(expr) {
            return self.construct(address, expr);
        }
        let value = self.value(expr)?;
        if expr.is_glvalue() && matches!(value, Scalar::Pointer(referent) if referent.is_null()) {
            return self.fail(Reason::NULL);
        }
        self.store(address, ty, value)
    }

    pub(super) fn construct(&mut self, address: Address, expr: &Expr) -> Result<()> {
        self.step(expr.span)?;
        match &expr.kind {
            ExprKind::Zero => self.overwrite(address, expr.ty, Value::Zero),
            ExprKind::Named(_, inner) | ExprKind::Convert(Conversion::Qualify, inner) => self.construct(address, inner),
            ExprKind::Conditional(condition, then, otherwise) => {
                let arm = if self.test(condition)? { then } else { otherwise };
                self.construct(address, arm)
            }
            ExprKind::Comma(left, right) => {
                self.discard(left)?;
                self.construct(address, right)
            }
            ExprKind::Statements { body, result: Some(result) } => {
                self.statement_expression(body, |this| this.construct(address, result))
            }
            &ExprKind::Constant(variable) => {
                let value = self.copy_of(self.outer_variable(variable), expr.ty)?;
                self.overwrite(address, expr.ty, value)
            }
            ExprKind::Call(call) => self.call(call, Some(address)).map(drop),
            ExprKind::Construct(construct) => self.call_constructor(construct, address, expr.ty),
            _ if self.has_lanes(expr) => {
                let lanes = self.lanes(expr)?;
                self.store_lanes(address, expr.ty, lanes)
            }
            ExprKind::Aggregate { bases, fields } => self.aggregate(address, expr.ty, bases, fields),
            ExprKind::String(bytes) => self.array(address, expr.ty).and_then(|array| self.characters(array, bytes)),
            ExprKind::Array { elements, filler } => {
                self.array(address, expr.ty).and_then(|array| self.elements(array, elements, filler.as_deref()))
            }
            ExprKind::ArrayLoop { index, element } => {
                self.array(address, expr.ty).and_then(|array| self.array_loop(array, *index, element))
            }
            // Whatever else has a class type is not constant, and this says why.
            _ => self.value(expr).and_then(|_| self.fail(Reason::RUN_TIME)),
        }
    }

    fn aggregate(&mut self, address: Address, ty: Type, bases: &[Expr], fields: &[(FieldId, Expr)]) -> Result<()> {
        let Some(class) = self.program().types.class(ty) else { return self.fail(Reason::WRONG_TYPE) };
        self.overwrite(address, ty, Value::Zero)?;
        for (index, base) in bases.iter().enumerate() {
            let offset = self.program().layout(class).base_offsets[index];
            self.construct(address.shifted(offset as i64), base)?;
        }
        for (field, value) in fields {
            self.activate(address, *field)?;
            let (part, ty) = (self.field_address(address, *field), self.program()[*field].ty);
            if let ExprKind::MemberDefault(default) = &value.kind {
                let outer = self.frame.this.replace(address);
                self.initialize(part, ty, default)?;
                self.frame.this = outer;
            } else {
                self.initialize(part, ty, value)?;
            }
        }
        Ok(())
    }

    pub(super) fn array(&mut self, address: Address, ty: Type) -> Result<Array> {
        let (element, length) = match self.program().types.kind(ty) {
            TypeKind::Array { element, bound: Bound::Fixed(length) } => (element, length),
            TypeKind::Array { element, bound: Bound::Variable(length) } => {
                let length = Expr::lvalue(ExprKind::Variable(length), Type::SIZE, self.span);
                let length =
                    Expr::prvalue(ExprKind::Convert(Conversion::Load, Box::new(length)), Type::SIZE, self.span);
                (element, self.integer(&length)? as u64)
            }
            _ => return self.fail(Reason::RUN_TIME),
        };
        let program = self.program();
        let element_size = program.size_of(element) as i64;
        let array = Array { address, ty, element, element_size, length };
        Ok(Array { address: address.part(0, array.size()), ..array })
    }

    fn characters(&mut self, array: Array, bytes: &[u8]) -> Result<()> {
        let Some(kind) = self.program().integer_kind(array.element) else { return self.fail(Reason::WRONG_TYPE) };
        let elements =
            bytes.chunks(kind.size() as usize).map(|unit| Value::Integer(kind.wrap(code_unit(unit)))).collect();
        self.overwrite(array.address, array.ty, Value::Array { elements, filler: Box::new(Value::Integer(0)) })
    }

    fn elements(&mut self, array: Array, elements: &[Expr], filler: Option<&Expr>) -> Result<()> {
        for (index, element) in (0..).zip(elements) {
            self.initialize(array.at(index), array.element, element)?;
        }
        let first = elements.len() as u64;
        let Some(filler) = filler.filter(|_| first < array.length) else { return Ok(()) };
        let mut previous = None;
        for index in first..array.length {
            // Where two elements in a row come out alike and touch nothing else, so will a million.
            let value = self.fill_one(array, index, filler, index < first + 2)?;
            if let Some(value) = value.clone().filter(|value| previous.as_ref() == Some(value)) {
                return self.set_filler(array, elements.len(), value);
            }
            previous = value;
        }
        Ok(())
    }

    /// Initialises one element. If `is_watched` and that has no side effect, this gives its value.
    fn fill_one(&mut self, array: Array, index: u64, filler: &Expr, is_watched: bool) -> Result<Option<Stored>> {
        let Base::Object { slot, .. } = array.address.base else { return self.fail(Reason::RUN_TIME) };
        let watch = Watch { slot, first_new_slot: self.objects.len() as u32, has_side_effects: false };
        let outer = std::mem::replace(&mut self.watch, watch);
        self.full_expression(|this| this.initialize(array.at(index), array.element, filler))?;
        let has_side_effects = self.watch.has_side_effects;
        self.watch = Watch { has_side_effects: outer.has_side_effects || has_side_effects, ..outer };
        (is_watched && !has_side_effects).then(|| self.copy_of(array.at(index), array.element)).transpose()
    }

    fn set_filler(&mut self, array: Array, first: usize, value: Stored) -> Result<()> {
        if !is_hollow(self.program(), array.element)
            && let Value::Array { elements, filler } = self.part_mut(array.address, array.ty)?
        {
            elements.truncate(first);
            **filler = value;
        }
        Ok(())
    }

    fn array_loop(&mut self, array: Array, index: VariableId, element: &Expr) -> Result<()> {
        self.scope(|this| {
            let counter = this.create(Type::SIZE, Some(index));
            this.bindings.push((index, counter));
            (0..array.length).try_for_each(|position| {
                this.store(counter, Type::SIZE, Scalar::Integer(position.into()))?;
                this.full_expression(|this| this.initialize(array.at(position), array.element, element))
            })
        })
    }
}
