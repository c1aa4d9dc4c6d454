//! The dependent expressions in the signatures of templates.

use super::Speller;
use crate::operator::{CastKind, Operator};
use crate::program::{Owner, Symbolic, SymbolicId, SymbolicOperation, SymbolicQualifier, TemplateArgument};

impl Speller<'_> {
    pub(super) fn symbolic(&mut self, id: SymbolicId) {
        let types = &self.program.types;
        match types[id] {
            Symbolic::Parameter(index) => self.template_parameter(index),
            Symbolic::FunctionParameter { index, .. } => self.push(&format!("{{parm#{}}}", index + 1)),
            Symbolic::This => self.push("this"),
            Symbolic::Name { qualifier, name, arguments } => {
                match qualifier {
                    Some(SymbolicQualifier::Type(ty)) => self.fill("$::", &[TemplateArgument::Type(ty)]),
                    Some(SymbolicQualifier::Namespace(namespace)) => self.qualifier(Owner::Namespace(namespace)),
                    None => {}
                }
                self.unqualified_name(name, None);
                arguments.into_iter().for_each(|arguments| self.arguments(&types[arguments]));
            }
            Symbolic::Operation(operation, operands) => {
                self.fill(&form(operation, types[operands].len()), &types[operands])
            }
        }
    }

    /// Writes a form, with the next operand for each `$` and all the rest for `@`.
    fn fill(&mut self, form: &str, mut operands: &[TemplateArgument]) {
        for character in form.chars() {
            match character {
                '$' => operands.split_off_first().into_iter().for_each(|&operand| self.argument(operand)),
                '@' => self.flat_arguments(std::mem::take(&mut operands)),
                _ => self.text.push(character),
            }
        }
    }
}

fn form(operation: SymbolicOperation, operand_count: usize) -> String {
    let fixed = match operation {
        SymbolicOperation::Operator(Operator::Call) | SymbolicOperation::Construct => "$(@)",
        SymbolicOperation::Operator(Operator::Subscript) => "$[$]",
        SymbolicOperation::Operator(Operator::Comma) => "($, $)",
        SymbolicOperation::Operator(operator) if operand_count == 1 => return format!("({} $)", operator.text()),
        SymbolicOperation::Operator(operator) => return format!("($ {} $)", operator.text()),
        SymbolicOperation::Postfix(operator) => return format!("($ {})", operator.text()),
        SymbolicOperation::Fold { operator, is_left } => {
            let text = operator.text();
            return match (operand_count, is_left) {
                (1, true) => format!("(... {text} $)"),
                (1, false) => format!("($ {text} ...)"),
                _ => format!("($ {text} ... {text} $)"),
            };
        }
        SymbolicOperation::Trait(question) => return format!("{}(@)", question.text()),
        SymbolicOperation::Conditional => "($ ? $ : $)",
        SymbolicOperation::Member { is_arrow: true } => "$->$",
        SymbolicOperation::Member { is_arrow: false } => "$.$",
        SymbolicOperation::Cast(CastKind::CStyle) => "($)($)",
        SymbolicOperation::Cast(CastKind::Static) => "static_cast<$>($)",
        SymbolicOperation::Cast(CastKind::Dynamic) => "dynamic_cast<$>($)",
        SymbolicOperation::Cast(CastKind::Const) => "const_cast<$>($)",
        SymbolicOperation::Cast(CastKind::Reinterpret) => "reinterpret_cast<$>($)",
        SymbolicOperation::ConstructBraced => "${@}",
        SymbolicOperation::Braced => "{@}",
        SymbolicOperation::Sizeof => "sizeof ($)",
        SymbolicOperation::SizeofPack => "sizeof... ($)",
        SymbolicOperation::Alignof => "alignof ($)",
        SymbolicOperation::Typeid => "typeid ($)",
        SymbolicOperation::Noexcept => "noexcept ($)",
        SymbolicOperation::New { .. } => "new ($) $(@)",
        SymbolicOperation::Delete { is_array: true, .. } => "delete [] $",
        SymbolicOperation::Delete { is_array: false, .. } => "delete $",
        SymbolicOperation::Throw => "throw $",
        SymbolicOperation::Expansion => "$ ...",
        SymbolicOperation::Parenthesized => "($)",
        SymbolicOperation::Literal => "$()",
        SymbolicOperation::Requires => "requires ($) { @ }",
        SymbolicOperation::Requirement { .. } => "{@}",
        SymbolicOperation::NestedRequirement => "requires $",
        SymbolicOperation::TypeConstraint => "$<$>",
    };
    fixed.to_owned()
}
