//! Template arguments, and the dependent expressions in the signatures of templates [ABI 5.1.5.10, 5.1.6].

use glassc_frontend::operator::{CastKind, Operator};
use glassc_frontend::program::{
    Addressed, Arguments, Dependent, FunctionName, IntegerKind, Symbolic, SymbolicId, SymbolicOperation,
    SymbolicQualifier, TemplateArgument, Type, TypeKind,
};

use super::names::Entity;
use super::{Mangler, PieceKind, Substitutable, Variant};

impl Mangler<'_> {
    pub(super) fn template_arguments(&mut self, arguments: Arguments) {
        self.argument_list("I", "template arguments", arguments);
    }

    fn argument_list(&mut self, start: &str, meaning: &str, arguments: Arguments) {
        self.mark(start, meaning);
        self.program.types[arguments].iter().for_each(|&argument| self.template_argument(argument));
        self.end();
    }

    pub(super) fn template_argument(&mut self, argument: TemplateArgument) {
        let is_expression = match argument {
            _ if let Some(object) = self.program.parameter_object(argument) => return self.parameter_object(object),
            TemplateArgument::Pack(pack) => return self.argument_list("J", "pack", pack),
            TemplateArgument::Symbolic(id) if let Some(index) = self.template_named_by(id) => {
                return self.substitute_or(Substitutable::TemplateArgument(index), |it| it.template_parameter(index));
            }
            TemplateArgument::Address { ty, .. } => !self.program.types.is_reference(ty),
            _ => matches!(argument, TemplateArgument::Symbolic(_)),
        };
        self.mark_if(is_expression, "X", "expression");
        self.operand(argument);
        self.mark_if(is_expression, "E", "end");
    }

    fn template_named_by(&self, id: SymbolicId) -> Option<u32> {
        let Symbolic::Parameter(index) = self.program.types[id] else { return None };
        (self.templates.unbounded_shr(index) & 1 == 1).then_some(index)
    }

    pub(super) fn operands(&mut self, operands: &[TemplateArgument]) {
        operands.iter().for_each(|&operand| self.operand(operand));
    }

    pub(super) fn operand(&mut self, operand: TemplateArgument) {
        match operand {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Integer { ty, value } => {
                let value = self.program.integer_kind(ty).map_or(value.into(), |kind| kind.wrap(value.into()));
                self.integer(ty.unqualified(), value);
            }
            TemplateArgument::Null(ty) => {
                self.literal(ty.unqualified(), |it| it.push(if ty == Type::NULLPTR { "" } else { "0" }))
            }
            _ if let Some(object) = self.program.parameter_object(operand) => self.parameter_object(object),
            TemplateArgument::Address { ty, target } => self.address(ty, target),
            TemplateArgument::Template(template) => self.template_name(template),
            TemplateArgument::Pack(pack) => self.operands(&self.program.types[pack]),
            TemplateArgument::Symbolic(symbolic) => self.symbolic(symbolic),
        }
    }

    pub(super) fn integer(&mut self, ty: Type, value: i128) {
        match self.program.integer_kind(ty) {
            Some(IntegerKind::UnsignedInt128) => self.literal(ty, |mangler| mangler.push(&(value as u128).to_string())),
            _ => self.literal(ty, |mangler| mangler.number(value)),
        }
    }

    pub(super) fn literal(&mut self, ty: Type, value: impl FnOnce(&mut Self)) {
        self.mark("L", "constant of type");
        self.ty(ty);
        self.code(PieceKind::Name, "", "value");
        value(self);
        self.end();
    }

    pub(super) fn address(&mut self, ty: Type, target: Addressed) {
        self.mark_if(!self.program.types.is_reference(ty), "ad", "address of");
        self.mark("L_Z", "the entity");
        match target {
            Addressed::Variable(variable) => self.variable_name(variable),
            Addressed::Function(function) => self.encoding(function, Some(Variant::Complete)),
            Addressed::Field(field) => self.name(Entity::Field(field)),
        }
        self.end();
    }

    pub(super) fn symbolic(&mut self, id: SymbolicId) {
        let types = &self.program.types;
        match types[id] {
            Symbolic::Parameter(index) => self.template_parameter(index),
            Symbolic::FunctionParameter { index, level } => {
                self.begin(PieceKind::Name, |_| format!("parameter {}", index + 1));
                self.push("f");
                if self.depth != level {
                    // In the result of a nested function type the difference is negative, and g++ lets it wrap.
                    self.push("L");
                    self.number((u64::from(self.depth).wrapping_sub(u64::from(level) + 1)).into());
                }
                self.push("p");
                self.index(index);
            }
            Symbolic::This => self.code(PieceKind::Name, "fpT", "this"),
            Symbolic::Name { qualifier, name, arguments } => {
                // g++ has resolved a name in a namespace, and leaves the namespace out.
                if let Some(SymbolicQualifier::Type(ty)) = qualifier {
                    self.mark("sr", "member of");
                    self.ty(ty);
                }
                self.mark_if(!matches!(name, FunctionName::Identifier(_)), "on", "the name");
                self.simple_name(name, 2);
                arguments.into_iter().for_each(|arguments| self.template_arguments(arguments));
            }
            Symbolic::Operation(operation, operands) => self.operation(operation, &types[operands]),
        }
    }

    fn operation(&mut self, operation: SymbolicOperation, operands: &[TemplateArgument]) {
        use SymbolicOperation as Is;
        // g++ has folded a negative number into one literal.
        if let (Is::Operator(Operator::Minus), &[TemplateArgument::Integer { ty, value }]) = (operation, operands) {
            return self.operand(TemplateArgument::Integer { ty, value: value.wrapping_neg() });
        }
        if let (Is::Operator(Operator::Minus), &[TemplateArgument::Symbolic(id)]) = (operation, operands)
            && let Symbolic::Operation(Is::Literal, literal) = self.program.types[id]
            && let Some((ty, bits)) = float_bits(&self.program.types[literal])
        {
            let sign = if ty == Type::LONG_DOUBLE { 79 } else { 8 * self.program.size_of(ty) - 1 };
            return self.float(ty, bits ^ 1 << sign);
        }
        let of_type = matches!(operands, [TemplateArgument::Type(_)]);
        match operation {
            Is::Operator(Operator::Complement) if of_type => return self.on_name("co", "destructor of", operands),
            Is::Operator(operator @ (Operator::Increment | Operator::Decrement)) => {
                self.operator(operator, 1);
                self.push("_");
            }
            Is::Operator(operator) | Is::Postfix(operator) => self.operator(operator, operands.len()),
            Is::Conditional => self.mark("qu", "?:"),
            Is::Member { is_arrow: true } => self.mark("pt", "member through ->"),
            Is::Member { is_arrow: false } => self.mark("dt", "member of"),
            Is::Construct if operands.len() != 2 => return self.construction(operands),
            Is::Construct | Is::Cast(CastKind::CStyle) => self.mark("cv", "conversion to"),
            Is::Cast(CastKind::Static) => self.mark("sc", "static_cast"),
            Is::Cast(CastKind::Dynamic) => self.mark("dc", "dynamic_cast"),
            Is::Cast(CastKind::Const) => self.mark("cc", "const_cast"),
            Is::Cast(CastKind::Reinterpret) => self.mark("rc", "reinterpret_cast"),
            Is::ConstructBraced => self.mark("tl", "braced list of type"),
            Is::Braced => self.mark("il", "braced list"),
            Is::Sizeof => self.mark(if of_type { "st" } else { "sz" }, "sizeof"),
            Is::Alignof => self.mark(if of_type { "at" } else { "az" }, "alignof"),
            Is::Typeid => self.mark(if of_type { "ti" } else { "te" }, "typeid"),
            Is::SizeofPack => return self.on_name("sZ", "sizeof...", operands),
            Is::Noexcept => self.mark("nx", "noexcept"),
            Is::New { is_global, is_braced } => return self.new_expression(is_global, is_braced, operands),
            Is::Parenthesized => {}
            Is::Delete { is_global, is_array } => {
                self.mark_if(is_global, "gs", "::");
                self.operator(if is_array { Operator::DeleteArray } else { Operator::Delete }, 1);
            }
            Is::Throw => self.mark(if operands.is_empty() { "tr" } else { "tw" }, "throw"),
            Is::Expansion => self.mark("sp", "expansion of"),
            Is::Fold { operator, is_left } => {
                let code = [["fr", "fl"], ["fR", "fL"]][usize::from(operands.len() > 1)][usize::from(is_left)];
                self.mark(code, if is_left { "left fold" } else { "right fold" });
                self.operator(operator, 2);
            }
            Is::Trait(question) => {
                self.mark("u", "built-in");
                self.source_name(question.text());
            }
            Is::Literal => return self.other_literal(operands),
            Is::Requires => return self.requires_expression(operands),
            Is::Requirement { is_noexcept } => return self.requirement(is_noexcept, operands),
            Is::NestedRequirement => self.mark("Q", "requires"),
            Is::TypeConstraint => return self.type_constraint(operands),
        }
        self.operands(operands);
        if matches!(operation, Is::Operator(Operator::Call) | Is::ConstructBraced | Is::Braced | Is::Trait(_)) {
            self.end();
        }
    }

    /// `T()` or `T(a, b)`
    fn construction(&mut self, operands: &[TemplateArgument]) {
        let (ty, arguments) = operands.split_at(operands.len().min(1));
        self.mark("cv", "conversion to");
        self.operands(ty);
        self.mark("_", "from");
        self.operands(arguments);
        self.end();
    }

    /// In `sizeof...(T)` and `x.~T()` the parameter is named as in an expression, so it is never substituted.
    fn on_name(&mut self, code: &str, meaning: &str, operands: &[TemplateArgument]) {
        self.mark(code, meaning);
        if let [TemplateArgument::Type(ty)] = *operands
            && let TypeKind::Dependent(Dependent::Parameter(index)) = self.program.types.kind(ty)
        {
            return self.template_parameter(index);
        }
        self.operands(operands);
    }

    fn new_expression(&mut self, is_global: bool, is_braced: bool, operands: &[TemplateArgument]) {
        let is_array =
            matches!(*operands, [_, TemplateArgument::Type(ty), ..] if self.program.types.element(ty).is_some());
        self.mark_if(is_global, "gs", "::");
        self.operator(if is_array { Operator::NewArray } else { Operator::New }, 1);
        let before = [("", ""), ("_", "of type"), (if is_braced { "il" } else { "pi" }, "initialised with")];
        for (&operand, (code, meaning)) in operands.iter().zip(before) {
            self.mark(code, meaning);
            self.operand(operand);
        }
        self.end();
    }

    /// A floating-point literal is its bits in hexadecimal; a string is a braced list of its characters.
    fn other_literal(&mut self, operands: &[TemplateArgument]) {
        let [TemplateArgument::Type(ty), ref bits @ ..] = *operands else { return self.operands(operands) };
        if let Some(element) = self.program.types.element(ty) {
            self.mark("tl", "braced list of type");
            self.ty(ty);
            for &unit in bits {
                if let TemplateArgument::Integer { value, .. } = unit {
                    self.literal(element, |mangler| mangler.number(value.into()));
                }
            }
            return self.end();
        }
        match float_bits(operands) {
            Some((ty, bits)) => self.float(ty, bits),
            None => self.literal(ty, |_| {}),
        }
    }

    pub(super) fn float(&mut self, ty: Type, bits: u128) {
        let digits = 2 * self.program.size_of(ty) as usize;
        self.literal(ty, |mangler| mangler.push(&format!("{bits:0digits$x}")));
    }
}

fn float_bits(literal: &[TemplateArgument]) -> Option<(Type, u128)> {
    use TemplateArgument::Integer;
    let [TemplateArgument::Type(ty), Integer { value: high, .. }, Integer { value: low, .. }] = *literal else {
        return None;
    };
    let is_float = [Type::FLOAT, Type::DOUBLE, Type::LONG_DOUBLE].contains(&ty);
    is_float.then_some((ty, u128::from(high as u64) << 64 | u128::from(low as u64)))
}
