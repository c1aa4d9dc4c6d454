//! GNU's vectors: their types, the operators that work lane by lane, and their built-in functions.

use crate::program::SseOperation;
use crate::sema::prelude::*;

/// Each lane of a wider vector than the machine's is an operation of its own.
const MOST_LANES: i128 = 1024;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn vector_of_size(&mut self, element: Type, size: &'a tree::Expr<'a>) -> Result<Type> {
        if self.is_first_phase() {
            return Ok(Type::UNKNOWN);
        }
        let (span, size) = (size.span, self.integer_constant(size, "the size of a vector")?);
        if self.program.types.is_dependent(element) {
            fail!(self, span, "a vector of a template parameter needs a typedef of its own");
        }
        if !self.program.types.is_arithmetic(element) || element.unqualified() == Type::BOOL {
            fail!(self, span, "a vector holds integers or floating numbers, not '{}'", self.show(element));
        }
        let stride = i128::from(self.program.size_of(element));
        match size / stride {
            length @ 1..=MOST_LANES if length * stride == size && length.count_ones() == 1 => {
                Ok(self.vector_of(element.unqualified(), length as usize).with(element.qualifiers()))
            }
            _ => fail!(self, span, "a vector must have a power of two of elements, up to {MOST_LANES}"),
        }
    }

    fn vector_of(&mut self, element: Type, length: usize) -> Type {
        self.program.types.intern(TypeKind::Vector { element, length: length as u32 })
    }

    fn vector_lanes(&self, ty: Type) -> Option<(Type, usize)> {
        self.program.types.lanes(ty).filter(|_| self.program.types.is_vector(ty))
    }

    /// What a comparison of two such vectors yields.
    fn mask_for(&mut self, vector: Type) -> Result<Type> {
        let (element, length) = self.vector_lanes(vector).ok_or(Failed)?;
        Ok(self.vector_of(self.integer_of_size(self.program.size_of(element), true), length))
    }

    /// Whether two vectors differ at most in the signedness or the name of their integers.
    pub(in crate::sema) fn are_alike_vectors(&self, left: Type, right: Type) -> bool {
        let shape = |ty| {
            let (element, length) = self.vector_lanes(ty)?;
            Some((self.program.types.is_floating(element).then_some(element), self.program.size_of(element), length))
        };
        shape(left).is_some() && shape(left) == shape(right)
    }

    /// g++ marks the mask of a comparison, so that it converts to any vector like it. Here its type has to tell.
    pub(in crate::sema) fn is_mask_for(&self, from: Type, to: Type) -> bool {
        let is_signed = |(element, _)| self.program.integer_kind(element).is_some_and(IntegerKind::is_signed);
        self.are_alike_vectors(from, to) && self.vector_lanes(from).is_some_and(is_signed)
    }

    /// A cast between a vector and another of its size, or an integer, keeps the bits.
    pub(in crate::sema) fn can_reinterpret_vector(&self, from: Type, to: Type) -> bool {
        let types = &self.program.types;
        (types.is_vector(from) || types.is_vector(to))
            && [from, to].iter().all(|&ty| types.is_vector(ty) || types.is_integral(ty))
            && self.program.size_of(from) == self.program.size_of(to)
    }

    /// The vector type in which an operator computes, if it takes these two and one of them is a vector.
    pub(super) fn vector_computation(&self, operator: Operator, left: Type, right: Type) -> Option<Type> {
        let (vector, other) = if self.program.types.is_vector(left) { (left, right) } else { (right, left) };
        let (element, _) = self.vector_lanes(vector)?;
        let is_floating = self.program.types.is_floating(element);
        let suits_other = self.are_alike_vectors(vector, other)
            || self.is_integer_like(other)
            || (is_floating && self.is_number(other));
        // As among integers, unsigned lanes prevail.
        let is_unsigned = |(element, _)| self.program.integer_kind(element).is_some_and(|kind| !kind.is_signed());
        let prevails = !Self::is_shift(operator) && self.vector_lanes(other).is_some_and(is_unsigned);
        (suits_other && self.are_arithmetic_operands(operator, element, element))
            .then_some(if prevails { other } else { vector }.unqualified())
    }

    /// A number stands for a vector that has it in every lane.
    fn as_vector(&mut self, operand: Expr, vector: Type) -> Result<Expr> {
        let (value, (element, _)) = (self.rvalue(operand)?, self.vector_lanes(vector).ok_or(Failed)?);
        Ok(match value.ty {
            ty if ty == vector => value,
            ty if self.program.types.is_vector(ty) => Self::converted(Conversion::Reinterpret, value, vector),
            _ => Self::converted(Conversion::Arithmetic, self.convert_arithmetic(value, element), vector),
        })
    }

    /// One count for all lanes of a shift stays a number.
    pub(super) fn right_vector_operand(&mut self, operator: Operator, operand: Expr, vector: Type) -> Result<Expr> {
        if Self::is_shift(operator) && self.is_number(operand.ty) {
            self.promote(operand)
        } else {
            self.as_vector(operand, vector)
        }
    }

    pub(super) fn vector_binary(
        &mut self,
        operator: Operator,
        vector: Type,
        [left, right]: [Expr; 2],
        span: Span,
    ) -> Result<Expr> {
        let (left, right) = (self.as_vector(left, vector)?, self.right_vector_operand(operator, right, vector)?);
        let ty = if operator.is_comparison() { self.mask_for(vector)? } else { vector };
        Ok(Expr { ty, ..Self::binary(operator, left, right, span)? })
    }

    pub(super) fn compare_with_zero(&mut self, operator: Operator, vector: Expr, span: Span) -> Result<Expr> {
        self.builtin_binary(operator, vector, self.zero_of(Type::INT, span), span)
    }

    /// `&&` and `||` evaluate both vectors.
    pub(super) fn vector_logic(&mut self, operator: Operator, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let [left, right] = [left, right].map(|operand| self.compare_with_zero(Operator::NotEqual, operand, span));
        let bitwise = if operator == Operator::And { Operator::Ampersand } else { Operator::BitOr };
        self.builtin_binary(bitwise, left?, right?, span)
    }

    /// `?:` on a vector chooses lane by lane, and evaluates both arms.
    pub(super) fn vector_choice(&mut self, condition: Expr, then: Expr, otherwise: Expr, span: Span) -> Result<Expr> {
        let is_mask = matches!(condition.kind, ExprKind::Binary(operator, ..) if operator.is_comparison());
        let mask = if is_mask { condition } else { self.compare_with_zero(Operator::NotEqual, condition, span)? };
        let ty = match self.vector_lanes(mask.ty) {
            Some((_, length)) if self.is_number(then.ty) && self.is_number(otherwise.ty) => {
                let element =
                    self.common_arithmetic_type(self.promoted_type(then.ty), self.promoted_type(otherwise.ty));
                Some(self.vector_of(element, length))
            }
            _ => self.vector_computation(Operator::Plus, then.ty, otherwise.ty),
        };
        let Some(ty) = ty.filter(|&ty| self.mask_for(ty).is_ok_and(|fitting| fitting == mask.ty)) else {
            fail!(self, span, "the three vectors of '?:' must have as many lanes, of one size");
        };
        let operands = vec![mask, self.as_vector(then, ty)?, self.as_vector(otherwise, ty)?];
        Ok(Expr::prvalue(ExprKind::Builtin(Builtin::SelectLanes, operands), ty, span))
    }

    /// `__builtin_shuffle(first, indices)` or `(first, second, indices)`.
    pub(super) fn shuffle(&mut self, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let mut operands = arguments.into_iter().map(|argument| self.rvalue(argument)).collect::<Result<Vec<_>>>()?;
        if let ([first, indices], Some((_, length))) =
            (&operands[..], operands.first().and_then(|it| self.vector_lanes(it.ty)))
        {
            let last = Expr::prvalue(ExprKind::Integer(length as i128 - 1), Type::INT, span);
            let within_first = self.builtin_binary(Operator::Ampersand, indices.clone(), last, span)?;
            operands = vec![first.clone(), Expr::prvalue(ExprKind::Zero, first.ty, span), within_first];
        }
        match &operands[..] {
            [first, second, indices]
                if first.ty == second.ty
                    && self.mask_for(first.ty).is_ok_and(|mask| self.are_alike_vectors(mask, indices.ty)) =>
            {
                let ty = first.ty;
                Ok(Expr::prvalue(ExprKind::Builtin(Builtin::Shuffle, operands), ty, span))
            }
            _ => fail!(self, span, "'__builtin_shuffle' takes one or two vectors, and one of as many integers"),
        }
    }

    /// `__builtin_shufflevector(first, second, indices...)`
    pub(super) fn shuffle_by_constants(&mut self, mut arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let (element, length) = match &arguments[..] {
            [first, second, indices @ ..]
                if first.ty.unqualified() == second.ty.unqualified()
                    && indices.len().is_power_of_two()
                    && let Some(lanes) = self.vector_lanes(first.ty) =>
            {
                lanes
            }
            _ => fail!(
                self,
                span,
                "'__builtin_shufflevector' takes two vectors of one type, and a power of two of indices"
            ),
        };
        let mut indices = Vec::new();
        for index in arguments.split_off(2) {
            let index = self.copy_initialize(Type::INT, Operand::Value(index))?;
            match self.evaluate(&index, "an index")? {
                // -1 says that any lane will do.
                Value::Integer(lane) if (-1..2 * length as i128).contains(&lane) => {
                    indices.push(Expr { kind: ExprKind::Integer(lane.max(0)), ..index });
                }
                _ => fail!(self, index.span, "these vectors have no such lane"),
            }
        }
        let (ty, index_type) = (self.vector_of(element, indices.len()), self.vector_of(Type::INT, indices.len()));
        let mut operands = arguments.into_iter().map(|argument| self.rvalue(argument)).collect::<Result<Vec<_>>>()?;
        operands.push(Self::from_lanes(indices, index_type, span));
        Ok(Expr::prvalue(ExprKind::Builtin(Builtin::Shuffle, operands), ty, span))
    }

    /// `__builtin_convertvector(vector, type)`
    pub(super) fn convert_vector(&mut self, vector: Expr, ty: Type, span: Span) -> Result<Expr> {
        match (self.vector_lanes(vector.ty), self.vector_lanes(ty)) {
            (Some((_, length)), Some((_, wanted))) if length == wanted => {
                Ok(Self::converted(Conversion::Arithmetic, self.rvalue(vector)?, ty.unqualified()))
            }
            _ => fail!(self, span, "'__builtin_convertvector' converts between vectors with as many lanes"),
        }
    }

    /// The result, then the parameters.
    pub(super) fn sse_signature(&mut self, operation: SseOperation) -> Vec<Type> {
        let decode = |letter| match letter {
            'f' => self.vector_of(Type::FLOAT, 4),
            'd' => self.vector_of(Type::DOUBLE, 2),
            'b' => self.vector_of(Type::CHAR, 16),
            'w' => self.vector_of(Type::SHORT, 8),
            'i' => self.vector_of(Type::INT, 4),
            'q' => self.vector_of(Type::LONG_LONG, 2),
            'I' => Type::INT,
            'U' => Type::UNSIGNED,
            'L' => Type::LONG_LONG,
            'T' => Type::UNSIGNED_LONG_LONG,
            'P' => self.program.types.pointer(Type::VOID.with(Qualifiers::CONST)),
            _ => Type::VOID,
        };
        operation.signature().chars().map(decode).collect()
    }
}
