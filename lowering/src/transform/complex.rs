//! Arithmetic on complex numbers (C11 G.5).
//!
//! ```text
//! z * w           product = {a * c - b * d, a * d + b * c};
//!                 if (product.real != product.real && product.imaginary != product.imaginary)
//!                     product = __muldc3(a, b, c, d);
//! ```

use glassc_frontend::program::{self as cpp, UnaryOperator};

use super::builder::Builder;
use super::lanes::each_lane;
use super::shorthand::not;
use crate::ir::{BinaryOp, Expr, ExprKind, LogicalOp};
use crate::unit::{ComplexRoutine, Routine};

impl Builder<'_, '_> {
    pub fn complex_binary(&mut self, op: BinaryOp, operands: [Vec<Expr>; 2], result: cpp::Type) -> Expr {
        use BinaryOp::{Add, Divide, Equal, Multiply, NotEqual, Subtract};
        let parts = match (op, &operands[0][..], &operands[1][..]) {
            (Equal, ..) => return not(self.either_part(each_lane(NotEqual, operands))),
            (NotEqual, ..) => return self.either_part(each_lane(NotEqual, operands)),
            (Multiply | Divide, [a, b], [c, d]) => {
                let parts = [a, b, c, d].map(Expr::clone);
                return if op == Multiply { self.multiply(parts, result) } else { self.divide(parts, result) };
            }
            (Add | Subtract, [a, b], [c]) => vec![a.clone().binary(op, c.clone()), b.clone()],
            (Add, [a], [c, d]) => vec![a.clone().binary(op, c.clone()), d.clone()],
            (Subtract, [a], [c, d]) => {
                vec![a.clone().binary(op, c.clone()), self.unary(UnaryOperator::Negate, d.clone())]
            }
            _ => each_lane(op, operands),
        };
        self.compose(result, parts)
    }

    pub fn either_part(&self, truths: Vec<Expr>) -> Expr {
        truths.into_iter().reduce(|real, imaginary| real.logical(LogicalOp::Or, imaginary)).expect("a number has parts")
    }

    fn has_floating_parts(&self, complex: cpp::Type) -> bool {
        self.program.types.lanes(complex).is_some_and(|(part, _)| self.program.types.is_floating(part))
    }

    fn call_libgcc(&mut self, routine: ComplexRoutine, parts: [Expr; 4]) -> Expr {
        let function = self.unit.routine(Routine::Complex(routine));
        self.call_function(function, parts.into())
    }

    fn multiply(&mut self, parts: [Expr; 4], complex: cpp::Type) -> Expr {
        let [a, b, c, d] = &parts;
        let (real, imaginary) = (products([a, c], BinaryOp::Subtract, [b, d]), products([a, d], BinaryOp::Add, [b, c]));
        let product = self.compose(complex, vec![real, imaginary]);
        if let (ExprKind::Read(place), true) = (&product.kind, self.has_floating_parts(complex)) {
            let [real, imaginary] = [0, 1].map(|index| self.field(place.clone(), index).read());
            let is_nan = |part: Expr| part.clone().binary(BinaryOp::NotEqual, part);
            let recover = self.block_of(|builder| {
                let careful = builder.call_libgcc(ComplexRoutine { is_division: false, complex }, parts);
                builder.run(place.clone().assign(careful));
            });
            self.note_assignment(place);
            self.emit_if(is_nan(real).logical(LogicalOp::And, is_nan(imaginary)), recover);
        }
        product
    }

    fn divide(&mut self, parts: [Expr; 4], complex: cpp::Type) -> Expr {
        if self.has_floating_parts(complex) {
            return self.call_libgcc(ComplexRoutine { is_division: true, complex }, parts);
        }
        // For integers, g++ scales by the ratio of the divisor's smaller part to its larger one.
        let [a, b, c, d] = parts;
        let zero = Expr::int(0, c.ty);
        let magnitude = |part: &Expr| {
            let negated = zero.clone().binary(BinaryOp::Subtract, part.clone());
            part.clone().binary(BinaryOp::Less, zero.clone()).select(negated, part.clone())
        };
        let is_steep = self.declare_as("is_steep", magnitude(&c).binary(BinaryOp::Less, magnitude(&d))).read();
        let mut choose = |name, steep: &Expr, flat: &Expr| {
            self.declare_as(name, is_steep.clone().select(steep.clone(), flat.clone())).read()
        };
        let (small, large) = (choose("small", &c, &d), choose("large", &d, &c));
        let ratio = self.declare_as("ratio", small.clone().binary(BinaryOp::Divide, large.clone())).read();
        let scaled = |part: &Expr| part.clone().binary(BinaryOp::Multiply, ratio.clone());
        let real = is_steep
            .clone()
            .select(scaled(&a).binary(BinaryOp::Add, b.clone()), scaled(&b).binary(BinaryOp::Add, a.clone()));
        let imaginary =
            is_steep.select(scaled(&b).binary(BinaryOp::Subtract, a.clone()), b.binary(BinaryOp::Subtract, scaled(&a)));
        let divisor = scaled(&small).binary(BinaryOp::Add, large);
        self.compose(complex, each_lane(BinaryOp::Divide, [vec![real, imaginary], vec![divisor]]))
    }
}

fn products([w, x]: [&Expr; 2], between: BinaryOp, [y, z]: [&Expr; 2]) -> Expr {
    let product = |left: &Expr, right: &Expr| left.clone().binary(BinaryOp::Multiply, right.clone());
    product(w, x).binary(between, product(y, z))
}
