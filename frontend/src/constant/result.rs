//! The border of an evaluation: the values that come in from constants, and those that it leaves behind.

use std::convert::Infallible;

use super::address::{Address, Base, Scalar, Stored, extent};
use super::failure::Reason;
use super::{Evaluator, Result};
use crate::program::{Expr, FunctionId, FunctionProperties, Pointer, Storage, Target, Type, Value, VariableId};

/// The same tree with other pointers.
fn map_pointers<P, Q, E>(value: Value<P>, convert: &mut impl FnMut(P) -> Result<Q, E>) -> Result<Value<Q>, E> {
    let mut all =
        |values: Vec<_>| values.into_iter().map(|value| map_pointers(value, convert)).collect::<Result<_, E>>();
    Ok(match value {
        Value::Uninitialized => Value::Uninitialized,
        Value::Zero => Value::Zero,
        Value::Integer(value) => Value::Integer(value),
        Value::Float(bits) => Value::Float(bits),
        Value::FieldPointer { field, adjustment } => Value::FieldPointer { field, adjustment },
        Value::MethodPointer { function, adjustment } => Value::MethodPointer { function, adjustment },
        Value::Record { bases, fields } => Value::Record { bases: all(bases)?, fields: all(fields)? },
        Value::Array { elements, filler } => {
            Value::Array { elements: all(elements)?, filler: Box::new(map_pointers(*filler, convert)?) }
        }
        Value::Union(field, member) => Value::Union(field, Box::new(map_pointers(*member, convert)?)),
        Value::Pointer(pointer) => Value::Pointer(convert(pointer)?),
    })
}

impl Evaluator<'_> {
    /// Evaluates the whole expression, which initialises `variable` if there is one.
    pub(super) fn outermost(&mut self, variable: Option<VariableId>, ty: Type, expr: &Expr) -> Result<Stored> {
        let value = self.whole_value(variable, ty, expr)?;
        self.span = expr.span;
        if self.allocations > 0 { self.fail(Reason::Leaks) } else { Ok(value) }
    }

    fn whole_value(&mut self, variable: Option<VariableId>, ty: Type, expr: &Expr) -> Result<Stored> {
        if !self.is_recipe(expr) {
            return match self.full_expression(|this| this.value(expr))? {
                Scalar::Pointer(referent) if self.is_strict && expr.is_glvalue() && referent.is_null() => {
                    self.fail(Reason::NULL)
                }
                value => Ok(value.into()),
            };
        }
        let address = self.create(ty, variable);
        self.subject = variable.map(|variable| (variable, address));
        self.full_expression(|this| this.construct(address, expr))?;
        if self.is_strict && self.allocations == 0 && self.program().destructor_of(ty).is_some() {
            // A `constexpr` variable must be destroyed by a constant expression too [dcl.constexpr].
            let value = self.objects[0].value.clone();
            return self.destroy_whole(0).map(|()| value);
        }
        Ok(std::mem::replace(&mut self.objects[0].value, Value::Uninitialized))
    }

    pub(super) fn import(&mut self, value: &Value) -> Stored {
        let Ok(stored) = map_pointers(value.clone(), &mut |Pointer { target, offset }| {
            let whole = match target {
                Target::Absolute => Address::NULL,
                Target::Variable(variable) => self.outer_variable(variable),
                Target::Function(function) => Address::whole(Base::Function(function), 1),
                Target::String(bytes, element) => self.string(&bytes, element),
                Target::TypeInfo(ty) => Address::whole(Base::TypeInfo(ty), i64::MAX),
            };
            Ok::<_, Infallible>(Address { offset, ..whole })
        });
        stored
    }

    /// The address of a variable that no frame declares.
    pub(super) fn outer_variable(&self, variable: VariableId) -> Address {
        match self.subject {
            Some((subject, address)) if subject == variable => address,
            _ => Address::whole(Base::Variable(variable), extent(self.program(), self.program()[variable].ty)),
        }
    }

    /// Only the addresses of static objects can be left in a result [expr.const].
    pub(super) fn export(&mut self, value: Stored) -> Result<Value> {
        let mut functions = Vec::new();
        let exported = self.outlasting(value, &mut functions)?;
        functions.into_iter().for_each(|function| self.host.keep_function(function));
        Ok(exported)
    }

    fn outlasting(&self, value: Stored, functions: &mut Vec<FunctionId>) -> Result<Value> {
        let of_variable = |variable: VariableId| match self.program()[variable].storage {
            Storage::Static => Ok(Target::Variable(variable)),
            Storage::Automatic | Storage::Parameter | Storage::Thread => self.fail(Reason::AddressOf(variable)),
        };
        map_pointers(value, &mut |address: Address| {
            let target = match address.base {
                _ if address.bit_field.is_some() => return self.fail(Reason::RUN_TIME),
                Base::Absolute => Target::Absolute,
                Base::This => return self.fail(Reason::THIS),
                Base::Variable(variable) => of_variable(variable)?,
                Base::Object { slot, serial } => {
                    of_variable(self.object(slot, serial)?.variable.ok_or(self.refuse(Reason::DEAD))?)?
                }
                Base::Function(function) if self.program()[function].is(FunctionProperties::CONSTEVAL) => {
                    return self.fail(Reason::Because("it points to a 'consteval' function"));
                }
                Base::Function(function) => {
                    functions.push(function);
                    Target::Function(function)
                }
                Base::TypeInfo(ty) => Target::TypeInfo(ty),
                Base::String(index) => {
                    let (&(_, element), bytes) =
                        self.strings.get_index(index as usize).ok_or(self.refuse(Reason::DEAD))?;
                    Target::String(bytes.clone(), element)
                }
            };
            Ok(Pointer { target, offset: address.offset })
        })
    }

    pub(super) fn export_temporaries(&mut self) -> Result<Vec<(VariableId, Value)>> {
        let mut temporaries = Vec::new();
        for slot in usize::from(self.subject.is_some())..self.objects.len() {
            let object = &mut self.objects[slot];
            if let Some(variable) = object.variable.filter(|_| object.serial != 0) {
                let value = std::mem::replace(&mut object.value, Value::Uninitialized);
                temporaries.push((variable, self.export(value)?));
            }
        }
        Ok(temporaries)
    }
}
