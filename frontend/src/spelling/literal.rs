//! g++'s own words for types and names, from which `__PRETTY_FUNCTION__` is put together.

use super::Speller;
use crate::name::Name;
use crate::program::{ClassId, FunctionId, FunctionName, Owner, Program, Signature, TemplateArgument, Type};

#[derive(Clone, Copy)]
pub(crate) struct Literal<'a> {
    pub program: &'a Program,
    /// The text of each template parameter. A typedef name, too, is passed as a parameter.
    pub names: &'a [Name],
    /// The scope whose members go without a qualifier.
    pub here: Option<Owner>,
}

impl<'a> Literal<'a> {
    pub fn argument(self, argument: TemplateArgument) -> String {
        self.spell(|speller| speller.argument(argument))
    }

    /// `<int, T>`
    pub fn arguments(self, arguments: &[TemplateArgument]) -> String {
        self.spell(|speller| speller.arguments(arguments))
    }

    /// `shapes::`
    pub fn qualifier(self, owner: Owner) -> String {
        self.spell(|speller| speller.qualifier(owner))
    }

    pub fn name(self, name: FunctionName, class: Option<ClassId>) -> String {
        self.spell(|speller| speller.unqualified_name(name, class))
    }

    /// `Box<int>::put<char>`
    pub fn function_name(self, function: FunctionId) -> String {
        self.spell(|speller| speller.function_name(function))
    }

    /// `(int, char) const`
    pub fn parameters(self, signature: &Signature) -> String {
        self.spell(|speller| {
            speller.parameters(signature);
            speller.function_qualifiers(signature);
        })
    }

    pub fn declaration(self, ty: Type, declarator: &str) -> String {
        self.spell(|speller| speller.declaration(ty, |speller| speller.push(declarator)))
    }

    fn spell(self, write: impl FnOnce(&mut Speller<'a>)) -> String {
        self.program.spell(|speller| {
            (speller.is_literal, speller.parameter_names, speller.here) = (true, self.names, self.here);
            write(speller);
        })
    }
}
