//! Expressions. The lowered form spells out every conversion; those that C makes by itself, and that lose nothing, are
//! left out again here.
//!
//! What [`Printer::value`] prints has in C the expression's type, or the type that this promotes to.

use glassc_lowering::ir::{
    BinaryOp, Expr, ExprKind, IntKind, LogicalOp, Place, Type, TypeId, UnaryOp, Update, UpdateForm, Visitor,
};

use super::Printer;
use super::effects::Effects;
use crate::c::code::{BREAK, Code, Pointee, Precedence, group};
use crate::c::shape::Form;

impl Printer<'_> {
    pub(super) fn full_expression(&mut self, expr: &Expr, print: impl FnOnce(&mut Self, &Expr) -> Code) -> Code {
        self.has_inner_writes = Effects::of(&self.survey, |effects| expr.walk(effects)).writes_locals();
        print(self, expr)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Code {
        let unit = self.unit;
        match &expr.kind {
            ExprKind::Int(value) => unit.constant(*value, expr.ty),
            ExprKind::Float(bits) => unit.float(*bits, expr.ty),
            ExprKind::String(string) => unit.string(string, expr.ty),
            ExprKind::Function(id) => {
                let pointee = Pointee { ty: unit.module.functions[*id].ty, is_const: false };
                Code::atom(&unit.functions[*id]).pointing_at(Some(pointee))
            }
            ExprKind::Aggregate(_) => self.initializer(expr, Form::Complete).cast(&unit.type_name(expr.ty)),
            ExprKind::Read(place) => {
                let code = self.read_place(place);
                self.widen_bit_field(place, code)
            }
            ExprKind::Address(place) => self.address(place, expr.ty),
            ExprKind::Unary(UnaryOp::Not, operand)
                if let ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right) = &operand.kind =>
            {
                self.binary(if *op == BinaryOp::Equal { BinaryOp::NotEqual } else { BinaryOp::Equal }, left, right)
            }
            ExprKind::Unary(UnaryOp::Not, operand) => self.condition(operand).prefixed("!"),
            ExprKind::Unary(op, operand) => {
                let code = self.promoted(operand).prefixed(if *op == UnaryOp::Negate { "-" } else { "~" });
                self.narrow(code, expr.ty)
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
            ExprKind::Cast(operand) => self.cast(operand, expr.ty),
            ExprKind::Logical(op, left, right) => {
                let (left, right) = (self.condition(left), self.condition(right));
                match op {
                    LogicalOp::And => left.infix("&&", Precedence::LogicalAnd, right),
                    LogicalOp::Or => left.infix("||", Precedence::LogicalOr, right),
                }
            }
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise),
            ExprKind::Comma(first, second) => {
                let (first, second) = (self.discarded(first), self.value(second));
                Code { text: format!("{},{BREAK}{}", first.text, second.text), precedence: Precedence::Comma, ..second }
            }
            ExprKind::Assign(place, value) => {
                let code = self.assignment(place, value);
                self.widen_bit_field(place, code)
            }
            ExprKind::Update(update) => {
                let code = self.update(update);
                self.widen_bit_field(&update.place, code)
            }
            ExprKind::PointerAdd(pointer, count) => self.pointer_sum(pointer, count, expr.ty),
            ExprKind::ByteOffset(pointer, count) => match count.as_int() {
                Some(0) => self.cast(pointer, expr.ty),
                _ if expr.ty == TypeId::CHAR_POINTER => self.pointer_sum(pointer, count, expr.ty),
                _ => unit.cast(self.pointer_sum(pointer, count, TypeId::CHAR_POINTER), expr.ty),
            },
            ExprKind::PointerDifference(left, right) => {
                let element = unit.types.element(left.ty).unwrap_or(TypeId::CHAR);
                self.exact_pointer(left, element).infix("-", Precedence::Sum, self.exact_pointer(right, element))
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(*intrinsic, arguments, expr.ty),
        }
    }

    /// A value that C converts as if by assignment.
    pub(super) fn converted(&mut self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Int(value) => self.unit.converted_constant(*value, expr.ty),
            ExprKind::Cast(operand) if self.converts_quietly(operand.ty, expr.ty) => self.value(operand),
            ExprKind::Read(place) => self.read_place(place),
            _ => self.value(expr),
        }
    }

    /// A value that C promotes.
    pub(super) fn promoted(&mut self, expr: &Expr) -> Code {
        self.value(self.without_promotion(expr))
    }

    /// A value that C compares with zero.
    pub(super) fn condition(&mut self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Cast(operand) if expr.ty == TypeId::BOOL => self.value(operand),
            _ => self.value(expr),
        }
    }

    pub(super) fn discarded(&mut self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Assign(place, value) => self.assignment(place, value),
            ExprKind::Update(update) => self.update(update),
            ExprKind::Cast(operand) if matches!(operand.kind, ExprKind::Call(_) | ExprKind::Assign(..)) => {
                self.discarded(operand)
            }
            _ => self.value(expr),
        }
    }

    /// An index or a shift's count, whose type does not matter as long as its value stays.
    pub(super) fn count(&mut self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Int(value) => self.unit.converted_constant(*value, expr.ty),
            ExprKind::Cast(operand) if self.is_integer(operand.ty) && self.size(operand.ty) < self.size(expr.ty) => {
                let keeps_value = self.unit.types.is_signed(expr.ty) || !self.unit.types.is_signed(operand.ty);
                self.value(if keeps_value || self.size(expr.ty) == 8 { operand } else { expr })
            }
            _ => self.value(expr),
        }
    }

    pub(super) fn initializer(&mut self, expr: &Expr, form: Form) -> Code {
        let ExprKind::Aggregate(parts) = &expr.kind else { return self.converted(expr) };
        let unit = self.unit;
        let print = |part: &Expr, _, form| self.initializer(part, form).item();
        Code::atom(unit.initializer((expr.ty, form), parts, print))
    }

    pub(super) fn without_promotion<'e>(&self, expr: &'e Expr) -> &'e Expr {
        match &expr.kind {
            ExprKind::Cast(operand) if expr.ty == TypeId::INT && self.promotes_to_int(operand) => operand,
            _ => expr,
        }
    }

    fn promotes_to_int(&self, expr: &Expr) -> bool {
        self.is_integer(expr.ty) && self.size(expr.ty) < 4
    }

    fn is_integer(&self, ty: TypeId) -> bool {
        matches!(self.unit.types[ty], Type::Bool | Type::Int(_))
    }

    fn is_array(&self, ty: TypeId) -> bool {
        matches!(self.unit.types[ty], Type::Array { .. })
    }

    fn size(&self, ty: TypeId) -> u64 {
        self.unit.types.size(ty)
    }

    /// Whether the usual arithmetic conversions turn `from` into `to` when the two meet.
    fn is_wider(&self, to: TypeId, from: TypeId) -> bool {
        match (&self.unit.types[from], &self.unit.types[to]) {
            (Type::Bool | Type::Int(_), Type::Float(_)) => true,
            (Type::Bool | Type::Int(_), Type::Int(_)) => self.size(from) < self.size(to) && self.size(to) >= 4,
            (Type::Float(from), Type::Float(to)) => from.size() < to.size(),
            _ => false,
        }
    }

    fn converts_quietly(&self, from: TypeId, to: TypeId) -> bool {
        match (self.unit.pointee(from), self.unit.pointee(to)) {
            (Some(from), Some(to)) => from.ty == TypeId::VOID || to.ty == TypeId::VOID,
            _ => self.is_wider(to, from),
        }
    }

    /// C computes in `int` at least.
    fn narrow(&self, code: Code, ty: TypeId) -> Code {
        if matches!(self.unit.types[ty], Type::Int(kind) if kind.size() < 4) { self.unit.cast(code, ty) } else { code }
    }

    /// In C a bit-field's width is part of its type.
    fn widen_bit_field(&self, place: &Place, code: Code) -> Code {
        let is_as_declared = self.bit_width(place).is_none() || place.ty == TypeId::INT || self.size(place.ty) < 4;
        if is_as_declared { code } else { self.unit.cast(code, place.ty) }
    }

    fn cast(&mut self, operand: &Expr, ty: TypeId) -> Code {
        if ty == TypeId::VOID {
            return self.discarded(operand).cast("void");
        }
        if let ExprKind::Read(place) = &operand.kind
            && let Some(width) = self.bit_width(place)
        {
            let code = self.read_place(place);
            return if ty == TypeId::INT && width < 32 { code } else { self.unit.cast(code, ty) };
        }
        let code = self.value(operand);
        match (code.pointee, self.unit.pointee(ty)) {
            // A reference to a string literal.
            (_, Some(wanted)) if matches!(operand.kind, ExprKind::String(_)) && self.is_array(wanted.ty) => {
                code.prefixed("&")
            }
            (Some(known), Some(wanted)) if known.ty == wanted.ty => code,
            (Some(known), Some(Pointee { ty, .. }))
                if self.unit.types.element(known.ty) == Some(ty) && self.unit.types.is_aggregate(known.ty) =>
            {
                code.prefixed("*").pointing_at(Some(Pointee { ty, ..known }))
            }
            _ if ty == TypeId::INT && self.promotes_to_int(operand) => code,
            _ => self.unit.cast(code, ty),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Code {
        let (symbol, precedence) = operator(op);
        let code = if self.are_entangled(&[left, right]) {
            self.in_order(&[left], |printer, saved| saved[0].clone().infix(symbol, precedence, printer.value(right)))
        } else if precedence == Precedence::Shift {
            self.value(left).infix(symbol, precedence, self.count(right))
        } else if self.is_widened(right) {
            // One operand keeps the type of the operation, and C converts the other to it.
            self.value(left).infix(symbol, precedence, self.converted(right))
        } else if self.is_widened(left) {
            self.converted(left).infix(symbol, precedence, self.value(right))
        } else {
            self.value(left).infix(symbol, precedence, self.value(right))
        };
        if op.is_comparison() { code } else { self.narrow(code, left.ty) }
    }

    fn is_widened(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Int(_) => true,
            ExprKind::Cast(operand) => self.is_wider(expr.ty, operand.ty),
            _ => false,
        }
    }

    fn conditional(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Code {
        let condition = self.condition(condition).at_least(Precedence::LogicalOr);
        let is_null = |branch: &Expr| branch.as_int() == Some(0);
        let (first, second) = (self.value(then), self.value(otherwise));
        let pointee = match (is_null(then), is_null(otherwise)) {
            (true, _) => second.pointee,
            (_, true) => first.pointee,
            _ => first.pointee.filter(|_| first.pointee == second.pointee),
        };
        let (first, second) = (first.at_least(Precedence::LogicalOr), second.at_least(Precedence::Conditional));
        let text = group(&format!("{condition}{BREAK}? {first}{BREAK}: {second}"));
        Code::new(text, Precedence::Conditional).pointing_at(pointee)
    }

    fn pointer_sum(&mut self, pointer: &Expr, count: &Expr, ty: TypeId) -> Code {
        let element = self.unit.types.element(ty).unwrap_or(TypeId::CHAR);
        if self.are_entangled(&[pointer, count]) {
            return self.in_order(&[pointer], |printer, saved| {
                let start = printer.unit.cast_to_pointer(saved[0].clone(), element);
                printer.stepped(start, count)
            });
        }
        let start = self.exact_pointer(pointer, element);
        self.stepped(start, count)
    }

    fn stepped(&mut self, start: Code, count: &Expr) -> Code {
        let is_long = self.unit.types[count.ty] == Type::Int(IntKind::Long);
        let (symbol, count) = match &count.kind {
            ExprKind::Int(value) if *value < 0 => ("-", self.unit.converted_constant(-value, TypeId::SIZE)),
            ExprKind::Unary(UnaryOp::Negate, operand) if is_long => ("-", self.count(operand)),
            _ => ("+", self.count(count)),
        };
        let pointee = start.pointee;
        start.infix(symbol, Precedence::Sum, count).pointing_at(pointee)
    }

    fn assignment(&mut self, place: &Place, value: &Expr) -> Code {
        if self.must_save_value(place, value) {
            return self
                .in_order(&[value], |printer, saved| store(printer.written_place(place), "=", saved[0].clone()));
        }
        store(self.written_place(place), "=", self.converted(value))
    }

    fn update(&mut self, update: &Update) -> Code {
        // In a compound assignment, gcc itself puts a value with side effects first.
        let is_passive = !Effects::of(&self.survey, |effects| effects.expr(&update.value)).writes_memory;
        if is_passive && self.must_save_value(&update.place, &update.value) {
            let symbol = format!("{}=", operator(update.op).0);
            return self.in_order(&[&update.value], |printer, saved| {
                store(printer.written_place(&update.place), &symbol, saved[0].clone())
            });
        }
        let (place, (symbol, precedence)) = (self.written_place(&update.place), operator(update.op));
        let pointee = place.pointee;
        let code = match update.form {
            UpdateForm::Prefix => place.prefixed(&symbol.repeat(2)),
            UpdateForm::Postfix => place.suffixed(&symbol.repeat(2)),
            UpdateForm::Compound => {
                let value = if pointee.is_some() || precedence == Precedence::Shift {
                    self.count(&update.value)
                } else if update.place.ty == update.operation_type && self.bit_width(&update.place).is_none() {
                    self.converted(&update.value)
                } else {
                    self.value(&update.value)
                };
                store(place, &format!("{symbol}="), value)
            }
        };
        code.pointing_at(pointee)
    }
}

fn store(place: Code, symbol: &str, value: Code) -> Code {
    let pointee = place.pointee;
    Code::new(format!("{} {symbol} {}", place.text, value.item()), Precedence::Assignment).pointing_at(pointee)
}

pub(super) fn operator(op: BinaryOp) -> (&'static str, Precedence) {
    match op {
        BinaryOp::Add => ("+", Precedence::Sum),
        BinaryOp::Subtract => ("-", Precedence::Sum),
        BinaryOp::Multiply => ("*", Precedence::Product),
        BinaryOp::Divide => ("/", Precedence::Product),
        BinaryOp::Remainder => ("%", Precedence::Product),
        BinaryOp::And => ("&", Precedence::BitAnd),
        BinaryOp::Or => ("|", Precedence::BitOr),
        BinaryOp::Xor => ("^", Precedence::BitXor),
        BinaryOp::ShiftLeft => ("<<", Precedence::Shift),
        BinaryOp::ShiftRight => (">>", Precedence::Shift),
        BinaryOp::Equal => ("==", Precedence::Equality),
        BinaryOp::NotEqual => ("!=", Precedence::Equality),
        BinaryOp::Less => ("<", Precedence::Relation),
        BinaryOp::LessEqual => ("<=", Precedence::Relation),
        BinaryOp::Greater => (">", Precedence::Relation),
        BinaryOp::GreaterEqual => (">=", Precedence::Relation),
    }
}
