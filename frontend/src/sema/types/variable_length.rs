//! Arrays whose bounds are known only at run time, as in GNU C++.
//!
//! Later phases know only an outermost variable bound. Any other is multiplied out here:
//!
//! ```text
//! int grid[n][m];         int grid_elements[n * m], (&grid)[n][m] = grid_elements;
//! grid[i][j] = 0;         (*(int (*)[m])((int *)grid + i * m))[j] = 0;
//! ```

use crate::sema::prelude::*;
use crate::syntax::tree::Derivation;

impl<'a> Sema<'a> {
    /// The type of a local variable, any of whose bounds may vary.
    pub(in crate::sema) fn derive_local(
        &mut self,
        base: Type,
        declarator: &tree::Declarator<'a>,
        name: tree::Identifier,
    ) -> Result<Type> {
        let is_bounded = |derivation: &Derivation| matches!(derivation, Derivation::Array(Some(_)));
        declarator.derivations.split_inclusive(is_bounded).try_fold(base, |ty, part| match *part {
            [ref inner @ .., Derivation::Array(Some(bound))] => {
                let element = self.derive(ty, inner, declarator.span)?.ty;
                let bound = self.local_array_bound(bound, name)?;
                self.array_of(element, bound, declarator.span)
            }
            _ => Ok(self.derive(ty, part, declarator.span)?.ty),
        })
    }

    fn local_array_bound(&mut self, written: &'a tree::Expr<'a>, array: tree::Identifier) -> Result<Bound> {
        let length = self.integer_operand(written, "the size of an array")?;
        if let Ok(Value::Integer(length)) = self.try_evaluate(&length) {
            return self.fixed_bound(length, written.span);
        }
        if self.is_first_phase() {
            let operand = self.program.types.intern_arguments(&[TemplateArgument::Type(length.ty)]);
            return Ok(Bound::Dependent(
                self.program.types.intern_symbolic(Symbolic::Operation(SymbolicOperation::Literal, operand)),
            ));
        }
        Ok(self.hidden_bound(length, array.name, written.span))
    }

    fn hidden_bound(&mut self, length: Expr, array: Name, span: Span) -> Bound {
        let name = self.intern(&format!("{}_length", self.show(array)));
        let variable = self.add_variable(name, Type::SIZE, Storage::Automatic, span);
        self.program[variable].properties |= VariableProperties::UNWRITTEN;
        let initializer = Some(self.convert_arithmetic(length, Type::SIZE));
        self.emit_declaration(variable, initializer, span);
        Bound::Variable(variable)
    }

    /// The hidden variables that hold the bounds of an array, or of one that is pointed or referred to.
    pub(in crate::sema) fn variable_bounds(&self, ty: Type) -> Vec<VariableId> {
        let types = &self.program.types;
        let inwards =
            std::iter::successors(Some(ty), |&ty| types.element(ty).or(types.pointee(ty)).or(types.referent(ty)));
        let bound = |ty| {
            if let TypeKind::Array { bound: Bound::Variable(length), .. } = types.kind(ty) {
                Some(length)
            } else {
                None
            }
        };
        inwards.filter_map(bound).collect()
    }

    pub(in crate::sema) fn has_variable_size(&self, ty: Type) -> bool {
        let TypeKind::Array { element, bound } = self.kind(ty) else { return false };
        matches!(bound, Bound::Variable(_)) || self.has_variable_size(element)
    }

    /// For a type of variable size, its largest parts of fixed size and how many there are.
    pub(in crate::sema) fn fixed_parts(&mut self, ty: Type, span: Span) -> Result<Option<(Type, Expr)>> {
        let (element, length) = match self.kind(ty) {
            TypeKind::Array { element, bound: Bound::Variable(length) } => {
                let length = self.variable_expr(length, span)?;
                (element, self.rvalue(length)?)
            }
            TypeKind::Array { element, bound: Bound::Fixed(length) } if self.has_variable_size(element) => {
                (element, Self::size_constant(length, span))
            }
            _ => return Ok(None),
        };
        Ok(Some(match self.fixed_parts(element, span)? {
            Some((part, count)) => (part, self.builtin_binary(Operator::Star, length, count, span)?),
            None => (element, length),
        }))
    }

    /// Sees a pointer to something of variable size as one to its fixed parts, and tells how many of them a step is.
    pub(in crate::sema) fn flat_pointer(&mut self, pointer: Expr) -> Result<(Expr, Option<Expr>)> {
        let pointee = self.program.types.pointee(pointer.ty).ok_or(Failed)?;
        let Some((part, count)) = self.fixed_parts(pointee, pointer.span)? else { return Ok((pointer, None)) };
        let (ty, category) = (self.program.types.pointer(part), pointer.category);
        Ok((
            Self::viewed_as(Conversion::Reinterpret, pointer, ty, category),
            Some(self.convert_arithmetic(count, Type::PTRDIFF)),
        ))
    }

    /// Defines an array whose rows have a variable size, as a view of a flat one.
    pub(in crate::sema) fn define_flattened(
        &mut self,
        variable: VariableId,
        init: Result<Init>,
        span: Span,
    ) -> Result<()> {
        let Variable { name, ty, requested_align, .. } = self.program[variable];
        let (part, count) = self.fixed_parts(ty, span)?.ok_or(Failed)?;
        let init = match init? {
            Init::Copy(Operand::List(items, _)) | Init::DirectList(items) => {
                Init::DirectList(self.flat_items(items, span)?)
            }
            other => other,
        };
        let bound = self.hidden_bound(count, name, span);
        let (name, flat_type) =
            (self.intern(&format!("{}_elements", self.show(name))), self.array_of(part, bound, span)?);
        let flat = self.add_variable(name, flat_type, Storage::Automatic, span);
        self.program[flat].requested_align = requested_align;
        self.define_local(flat, Ok(init), span)?;
        let view = Self::viewed_as(Conversion::Reinterpret, self.variable_expr(flat, span)?, ty, Category::Lvalue);
        self.declarations.binding_types.insert(variable, ty);
        self.program[variable].ty = self.program.types.lvalue_reference(ty);
        self.define_local(variable, Ok(Init::Copy(Operand::Value(view))), span)
    }

    /// Where a later row begins is not known, so only the first can have braces.
    fn flat_items(&mut self, mut items: Vec<Operand>, span: Span) -> Result<Vec<Operand>> {
        match &mut items[..] {
            [Operand::List(first_row, _)] => self.flat_items(std::mem::take(first_row), span),
            rows if rows.iter().any(|item| matches!(item, Operand::List(..))) => {
                fail!(self, span, "initialising several rows of variable length is not supported")
            }
            _ => Ok(items),
        }
    }
}
