//! The atomic built-ins that take objects of any type by address. They work on an integer of the object's size:
//!
//! ```text
//! __atomic_store(&pair, &value, order)      __atomic_store_n((uint64_t *)&pair, bytes of value, order)
//! ```
//!
//! As in g++, an object of another size is left to libatomic.

use super::builtin_names::Known;
use crate::operator::CastKind;
use crate::sema::prelude::*;

const LOCK_FREE_SIZES: [u64; 4] = [1, 2, 4, 8];
/// It needs no lock either, though g++ and libatomic do not promise that.
const DOUBLE_WORD: u64 = 16;

#[derive(Clone, Copy)]
pub(super) enum ObjectOperation {
    Load,
    Store,
    Exchange,
    CompareExchange,
    TestAndSet,
    Clear,
    IsLockFree,
    IsAlwaysLockFree,
}

impl ObjectOperation {
    pub fn named(name: &str) -> Option<ObjectOperation> {
        Some(match name {
            "load" => Self::Load,
            "store" => Self::Store,
            "exchange" => Self::Exchange,
            "compare_exchange" => Self::CompareExchange,
            "test_and_set" => Self::TestAndSet,
            "clear" => Self::Clear,
            "is_lock_free" => Self::IsLockFree,
            "always_lock_free" => Self::IsAlwaysLockFree,
            _ => return None,
        })
    }

    fn operand_count(self) -> usize {
        match self {
            Self::TestAndSet | Self::Clear | Self::IsLockFree | Self::IsAlwaysLockFree => 2,
            Self::Load | Self::Store => 3,
            Self::Exchange => 4,
            Self::CompareExchange => 6,
        }
    }
}

impl Sema<'_> {
    pub(super) fn atomic_object_call(
        &mut self,
        operation: ObjectOperation,
        name: Name,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Result<Expr> {
        if arguments.len() != operation.operand_count() {
            fail!(self, span, "'{}' needs {} arguments", self.show(name), operation.operand_count());
        }
        let size = match operation {
            ObjectOperation::IsLockFree | ObjectOperation::IsAlwaysLockFree => {
                return self.is_lock_free(operation, name, arguments, span);
            }
            ObjectOperation::TestAndSet | ObjectOperation::Clear => 1,
            _ => {
                let object = self.dereference(arguments[0].clone(), span)?.ty;
                self.require_complete(object, span)?;
                self.program.size_of(object)
            }
        };
        if !LOCK_FREE_SIZES.contains(&size) && size != DOUBLE_WORD {
            return self.call_libatomic(operation, name, size, arguments, span);
        }
        let ty = self.integer_of_size(size, false);
        arguments[0] = self.as_pointer_to(ty, arguments[0].clone())?;
        let (integer_form, result) = match operation {
            ObjectOperation::Load => (Builtin::AtomicLoad, Some(arguments.remove(1))),
            ObjectOperation::Store => (Builtin::AtomicStore, None),
            ObjectOperation::Exchange => (Builtin::AtomicExchange, Some(arguments.remove(2))),
            ObjectOperation::CompareExchange => (Builtin::AtomicCompareExchange, None),
            ObjectOperation::TestAndSet => (Builtin::AtomicExchange, None),
            _ => (Builtin::AtomicStore, None),
        };
        match operation {
            ObjectOperation::Store | ObjectOperation::Exchange => {
                arguments[1] = self.bytes_at(arguments[1].clone(), ty)?
            }
            ObjectOperation::CompareExchange => {
                arguments[1] = self.as_pointer_to(ty, arguments[1].clone())?;
                arguments[2] = self.bytes_at(arguments[2].clone(), ty)?;
            }
            ObjectOperation::TestAndSet => arguments.insert(1, Self::boolean(true, span)),
            ObjectOperation::Clear => arguments.insert(1, Self::boolean(false, span)),
            _ => {}
        }
        let value = self.known_call(Known::Atomic(integer_form), name, arguments, span)?;
        match (result, operation) {
            (Some(result), _) => {
                let source = self.address_of_temporary(value)?;
                let copy = self.copy_bytes(result, source, ty)?;
                Ok(Self::converted(Conversion::ToVoid, copy, Type::VOID))
            }
            (None, ObjectOperation::TestAndSet) => self.convert_to_bool(value),
            (None, _) => Ok(value),
        }
    }

    fn is_lock_free(
        &mut self,
        operation: ObjectOperation,
        name: Name,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Result<Expr> {
        let size = self.copy_initialize(Type::SIZE, Operand::Value(arguments[0].clone()))?;
        let is_lock_free = |size: i128| LOCK_FREE_SIZES.contains(&(size as u64));
        match (operation, self.try_evaluate(&size)) {
            (_, Ok(Value::Integer(size))) if is_lock_free(size) => Ok(Self::boolean(true, span)),
            (ObjectOperation::IsAlwaysLockFree, _) => {
                self.evaluate(&size, "the size").map(|_| Self::boolean(false, span))
            }
            _ => self.call_in_libatomic(name, "bzP", arguments, span),
        }
    }

    fn call_libatomic(
        &mut self,
        operation: ObjectOperation,
        name: Name,
        size: u64,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Result<Expr> {
        let letters = match operation {
            ObjectOperation::CompareExchange => {
                // The library has no weak form.
                arguments.remove(3);
                "bzPPPii"
            }
            ObjectOperation::Exchange => "vzPPPi",
            _ => "vzPPi",
        };
        arguments.insert(0, Self::size_constant(size, span));
        self.call_in_libatomic(name, letters, arguments, span)
    }

    fn call_in_libatomic(&mut self, name: Name, letters: &str, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let function = match self.declarations.extern_c.get(&name) {
            Some(&Entity::Function(known)) => known,
            _ => self.declare_c_function(name, letters, Type::VOID),
        };
        let parameters = self.program.signature(function).parameters.clone();
        let convert =
            |(argument, &ty)| self.cast(CastKind::CStyle, ty, Operand::Value(argument), span).map(Operand::Value);
        let arguments = arguments.into_iter().zip(parameters.iter()).map(convert).collect::<Result<_>>()?;
        self.call_function(function, arguments, span)
    }

    fn as_pointer_to(&mut self, pointee: Type, pointer: Expr) -> Result<Expr> {
        let (ty, span) = (self.program.types.pointer(pointee), pointer.span);
        self.cast(CastKind::CStyle, ty, Operand::Value(pointer), span)
    }

    /// Reads an object as an integer. It is copied, as the two types may not alias.
    fn bytes_at(&mut self, pointer: Expr, ty: Type) -> Result<Expr> {
        let span = pointer.span;
        let buffer = self.address_of_temporary(Expr::prvalue(ExprKind::Integer(0), ty, span))?;
        let filled = self.copy_bytes(buffer, pointer, ty)?;
        let filled = self.as_pointer_to(ty, filled)?;
        self.dereference(filled, span)
    }

    fn copy_bytes(&mut self, target: Expr, source: Expr, ty: Type) -> Result<Expr> {
        let (span, size) = (target.span, self.program.size_of(ty));
        let (target, source) = (self.as_pointer_to(Type::VOID, target)?, self.as_pointer_to(Type::VOID, source)?);
        self.call_c_function("memcpy", vec![target, source, Self::size_constant(size, span)], span)
    }

    pub(super) fn address_of_temporary(&mut self, value: Expr) -> Result<Expr> {
        let object = Expr { category: Category::Lvalue, ..self.glvalue(value)? };
        let span = object.span;
        self.address_of(object, span)
    }
}
