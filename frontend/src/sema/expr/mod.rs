//! Expressions [expr].

mod allocation;
mod arithmetic;
mod assembly;
mod assignment;
mod atomic_objects;
mod builtin;
pub(super) mod builtin_names;
mod c_library;
mod call;
pub(super) mod capture;
mod classification;
mod complex;
mod conditional;
mod immediate;
mod indirect_call;
mod lambda;
mod literal;
mod member;
mod name;
pub(super) mod operand;
mod operator;
mod outer_constants;
mod pointers;
pub(super) mod three_way;
mod traits;
mod unevaluated;
mod vectors;

use super::prelude::*;
use crate::operator::CastKind;
use crate::syntax::tree::ExprKind as Syntax;

impl<'a> Sema<'a> {
    pub(super) fn expression(&mut self, written: &'a tree::Expr<'a>) -> Result<Expr> {
        let operand = self.operand(written)?;
        self.value_of(operand)
    }

    /// An expression, or a list or overload set that gets its meaning from what it initialises.
    pub(super) fn operand(&mut self, written: &'a tree::Expr<'a>) -> Result<Operand> {
        match self.designator(written)? {
            Operand::Overloads(set) if self.is_one_function(&set) => {
                self.select_overload(&set, None).map(Operand::Value)
            }
            operand => Ok(operand),
        }
    }

    /// A list of operands, with its packs expanded.
    pub(super) fn operands(&mut self, list: &'a [tree::Expr<'a>]) -> Result<Vec<Operand>> {
        let mut operands = Vec::with_capacity(list.len());
        for written in list {
            match written.kind {
                // Not even the number of its elements is known.
                Syntax::Expansion(pattern) if self.is_first_phase() => {
                    let _ = self.expand(written.span, |sema| sema.operand(pattern));
                    operands.push(Operand::Value(Self::unknown(written.span)));
                }
                Syntax::Expansion(pattern) => operands.extend(self.expand(written.span, |sema| sema.operand(pattern))?),
                _ => operands.push(self.operand(written)?),
            }
        }
        Ok(operands)
    }

    /// As `operand`, but even a lone function stays a set, to be called or have its address taken.
    pub(super) fn designator(&mut self, written: &'a tree::Expr<'a>) -> Result<Operand> {
        self.nested(written.span, |sema| {
            if sema.may_depend() { Ok(sema.open_operand(written)) } else { sema.designate(written) }
        })
    }

    pub(super) fn designate(&mut self, written: &'a tree::Expr<'a>) -> Result<Operand> {
        let span = written.span;
        match written.kind {
            Syntax::Name(path) => self.name_operand(path),
            Syntax::Member { object, is_arrow, name } => self.member_operand(object, is_arrow, name, span),
            Syntax::Parenthesized(inner) => self.designator(inner),
            Syntax::Braced(items) => Ok(Operand::List(self.operands(items)?, span)),
            Syntax::Designated(name, value) => Ok(Operand::Designated(name, Box::new(self.operand(value)?))),
            Syntax::Prefix(Operator::Ampersand, operand) => {
                self.at_operator(written, |sema| sema.address_operand(operand, span))
            }
            _ => self.value(written).map(Operand::Value),
        }
    }

    fn value(&mut self, written: &'a tree::Expr<'a>) -> Result<Expr> {
        let span = written.span;
        match written.kind {
            Syntax::Number(spelling) => self.number_literal(spelling, span),
            Syntax::Character(spelling) => self.character_literal(spelling, span),
            Syntax::String(spellings) => self.string_literal(spellings, span),
            Syntax::Bool(value) => Ok(Self::boolean(value, span)),
            Syntax::Nullptr => Ok(Expr::prvalue(ExprKind::Zero, Type::NULLPTR, span)),
            Syntax::GnuNull => Ok(Expr::prvalue(ExprKind::Integer(0), Type::LONG, span)),
            Syntax::This => self.this_pointer(span),
            Syntax::Prefix(Operator::CoAwait, operand) => self.await_expression(operand, span),
            Syntax::Yield(operand) => self.yield_expression(operand, span),
            Syntax::Prefix(operator, operand) => self.unary_expression(written, operator, operand, Yields::Target),
            Syntax::Postfix(operator, operand) => self.unary_expression(written, operator, operand, Yields::OldValue),
            Syntax::Binary(operator, left, right) => {
                let (left, right) = (self.operand(left)?, self.operand(right)?);
                self.at_operator(written, |sema| sema.binary_operator(operator, left, right, span))
            }
            Syntax::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise, span),
            Syntax::Call(callee, arguments) => self.call_expression(callee, arguments, span),
            Syntax::Construct(specifiers, initializer) => {
                let ty = self.specified_type(specifiers)?;
                self.functional_cast(ty, initializer, span)
            }
            Syntax::Cast(kind, ty, operand) => self.cast_expression(kind, ty, operand, span),
            Syntax::Sizeof(operand) => self.sizeof(operand, span),
            Syntax::SizeofPack(pack) => self.pack_length(pack).map(|length| Self::size_constant(length as u64, span)),
            Syntax::Alignof(operand) => self.alignof(operand, span),
            Syntax::Typeid(operand) => self.typeid(operand, span),
            Syntax::Noexcept(operand) => self.noexcept_operator(operand, span),
            Syntax::New(new) => self.new_expression(new, span),
            Syntax::Delete { is_global, is_array, operand } => {
                self.delete_expression(operand, is_array, is_global, span)
            }
            Syntax::Throw(operand) => self.throw_expression(operand, span),
            Syntax::Lambda(lambda) => self.lambda_expression(lambda, span),
            Syntax::Requires(suffix, requirements) => self.requires_expression(suffix, requirements, span),
            Syntax::Fold { operator, left, right } => self.fold_expression(operator, left, right, span),
            Syntax::Trait(question, operands) => self.trait_expression(question, operands, span),
            Syntax::Assembly(assembly) => self.assembly_statement(assembly, span),
            Syntax::ConvertVector(vector, ty) => {
                let (vector, ty) = (self.expression(vector)?, self.type_id(ty)?);
                self.convert_vector(vector, ty, span)
            }
            Syntax::BitCast(ty, source) => self.bit_cast(ty, source, span),
            Syntax::VaArg(list, ty) => self.va_arg(list, ty, span),
            Syntax::Offsetof(ty, designator) => self.offsetof(ty, designator, span),
            Syntax::Statements(block) => self.statement_expression(block, span),
            Syntax::Expansion(_) => fail!(self, span, "a pack cannot be expanded here"),
            Syntax::Name(_)
            | Syntax::Member { .. }
            | Syntax::Parenthesized(_)
            | Syntax::Braced(_)
            | Syntax::Designated(..) => self.expression(written),
        }
    }

    fn cast_expression(
        &mut self,
        kind: CastKind,
        ty: &'a tree::TypeId<'a>,
        operand: &'a tree::Expr<'a>,
        span: Span,
    ) -> Result<Expr> {
        match (self.type_id(ty)?, self.operand(operand)?) {
            (ty, Operand::List(items, _)) => self.result_of_initializing(ty, Init::DirectList(items), span),
            (ty, operand) => self.cast(kind, ty, operand, span),
        }
    }

    /// `T(...)` or `T{...}` [expr.type.conv].
    fn functional_cast(&mut self, mut ty: Type, initializer: tree::Initializer<'a>, span: Span) -> Result<Expr> {
        let mut init = self.init_of(Some(initializer))?;
        if self.has_placeholder(ty) {
            ty = self.deduce_placeholder(ty, &init, None, span)?;
        }
        match &mut init {
            Init::Direct(operands) if operands.len() == 1 => self.cast(CastKind::CStyle, ty, operands.remove(0), span),
            Init::Direct(operands) | Init::DirectList(operands) if operands.is_empty() && ty.is_void() => {
                Ok(Self::nothing(span))
            }
            _ => self.result_of_initializing(ty, init, span),
        }
    }

    /// [except.throw]
    fn throw_expression(&mut self, operand: Option<&'a tree::Expr<'a>>, span: Span) -> Result<Expr> {
        self.require_feature(self.program.dialect.exceptions, span, ("throw", "-fno-exceptions"))?;
        self.observed.may_throw = true;
        let Some(operand) = operand else { return Ok(Expr::prvalue(ExprKind::Throw(None), Type::VOID, span)) };
        let value = self.expression(operand)?;
        let ty = self.program.types.decay(value.ty);
        self.require_object_type(ty, value.span)?;
        if let Some(class) = self.program.types.pointee(ty).filter(|&pointee| self.class_of(pointee).is_some()) {
            self.require_complete(class, value.span)?;
        }
        self.use_destructor(ty, span)?;
        let is_last_use =
            operand.is_name() && self.local_object(&value).is_some_and(|local| !self.outlives_try_block(local));
        let value =
            if is_last_use { self.move_or_copy(ty, value)? } else { self.copy_initialize(ty, Operand::Value(value))? };
        Ok(Expr::prvalue(ExprKind::Throw(Some(Box::new(value))), Type::VOID, span))
    }
}
