//! Types and names as text, in the manner of g++.
//!
//! Messages and views hide inline namespaces and say `std::string`. `__PRETTY_FUNCTION__` is seen by the running
//! program, so it keeps g++'s own words: `long unsigned int`, `std::__cxx11::basic_string<char>`.

mod defaults;
mod literal;
mod names;
mod public_names;
mod symbolic;
mod types;

pub(crate) use self::literal::Literal;
pub use self::public_names::is_reserved;
use crate::name::Name;
use crate::program::{ClassId, FunctionId, FunctionName, Owner, Program, TemplateArgument, Type, VariableId};

impl Program {
    /// `const char* (*)(int)`
    pub fn type_text(&self, ty: Type) -> String {
        self.spell(|speller| speller.ty(ty))
    }

    /// A dependent type from the signature of a template, with that template's names for its parameters.
    pub fn pattern_text(&self, ty: Type, template: crate::program::TemplateId) -> String {
        self.spell(|speller| {
            speller.parameter_names = &speller.program[template].parameter_names;
            speller.ty(ty);
        })
    }

    /// `int grid[2][3]`: a type around a name.
    pub fn declaration_text(&self, ty: Type, name: &str) -> String {
        self.spell(|speller| speller.declaration(ty, |speller| speller.push(name)))
    }

    /// `shapes::Box<int>`
    pub fn class_text(&self, class: ClassId) -> String {
        self.spell(|speller| speller.class(class))
    }

    /// `vector<long int, std::allocator<long int> >`: unqualified but with all arguments, as a debugger looks for it.
    pub fn full_class_name(&self, class: ClassId) -> String {
        self.spell(|speller| {
            (speller.is_literal, speller.is_for_debugger) = (true, true);
            speller.name(self[class].name);
            speller.instance(self[class].instance);
        })
    }

    /// A type with its classes named in the same way, and qualified.
    pub fn full_type_text(&self, ty: Type) -> String {
        self.spell(|speller| {
            (speller.is_literal, speller.is_for_debugger) = (true, true);
            speller.ty(ty);
        })
    }

    /// `Pump::open`
    pub fn function_name_text(&self, function: FunctionId) -> String {
        self.spell(|speller| speller.function_name(function))
    }

    /// `Pump::open(int) const`
    pub fn function_text(&self, function: FunctionId) -> String {
        self.spell(|speller| speller.function(function))
    }

    /// `operator+`. Without their class, constructors and destructors have only those words for names.
    pub fn unqualified_name_text(&self, name: FunctionName) -> String {
        self.spell(|speller| speller.unqualified_name(name, None))
    }

    /// `Pump::count`; a local variable has its bare name.
    pub fn variable_text(&self, variable: VariableId) -> String {
        self.spell(|speller| speller.variable(variable))
    }

    pub fn argument_text(&self, argument: TemplateArgument) -> String {
        self.spell(|speller| speller.argument(argument))
    }

    /// The qualified name of a scope; `::` for the global namespace.
    pub fn owner_text(&self, owner: Owner) -> String {
        Some(self.spell(|speller| speller.owner(owner))).filter(|text| !text.is_empty()).unwrap_or_else(|| "::".into())
    }

    fn spell<'a>(&'a self, write: impl FnOnce(&mut Speller<'a>)) -> String {
        let mut speller = Speller {
            program: self,
            text: String::new(),
            is_literal: false,
            is_for_debugger: false,
            parameter_names: &self.open_parameters,
            here: None,
        };
        write(&mut speller);
        speller.text
    }
}

/// Nested templates can double their spelling at each level, so past this length arguments are left out.
const LENGTH_LIMIT: usize = 4000;

struct Speller<'a> {
    program: &'a Program,
    text: String,
    /// Whether to keep g++'s words where friendlier ones exist.
    is_literal: bool,
    /// Whether to show default arguments too, as a demangled symbol does.
    is_for_debugger: bool,
    /// Of the template whose dependent signature is being spelled.
    parameter_names: &'a [Name],
    /// The scope whose members go without a qualifier.
    here: Option<Owner>,
}

impl Speller<'_> {
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn name(&mut self, name: Name) {
        self.text.push_str(self.program.names.text(name));
    }

    fn list<T>(&mut self, separator: &str, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.push(if index == 0 { "" } else { separator });
            if index > 0 && self.text.len() > LENGTH_LIMIT {
                return self.push("...");
            }
            write(self, item);
        }
    }
}
