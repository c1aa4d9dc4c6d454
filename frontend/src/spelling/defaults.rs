//! The default arguments of the library's templates, which nobody writes and no name should show.

use crate::program::{Dependent, FunctionName, Instance, Program, TemplateArgument, TemplateKind, Type, TypeKind};

/// In the place of a parameter that has a default, an instance of one of these is taken to be that default.
const POLICIES: &[&str] = &["allocator", "char_traits", "less", "equal_to", "hash", "default_delete", "deque"];
const DYNAMIC_EXTENT: TemplateArgument = TemplateArgument::Integer { ty: Type::SIZE, value: -1 };

impl Program {
    /// `int` for `std::vector<int, std::allocator<int>>`.
    pub fn written_arguments(&self, instance: Instance) -> &[TemplateArgument] {
        let (template, mut written) = (&self[instance.template], &self.types[instance.arguments][..]);
        // A function template deduces them from its arguments, such as the traits of a stream.
        let required = if template.kind == TemplateKind::Class { template.required_arguments.max(1) } else { 1 };
        while let [others @ .., last] = written
            && template.span.is_system()
            && others.len() >= required
            && (self.is_policy(*last) || (template.kind == TemplateKind::Class && *last == DYNAMIC_EXTENT))
        {
            written = others;
        }
        written
    }

    pub fn is_policy(&self, argument: TemplateArgument) -> bool {
        let TemplateArgument::Type(ty) = argument else { return false };
        let template = match self.types.kind(ty) {
            TypeKind::Class(class) => self[class].instance.map(|instance| instance.template),
            TypeKind::Dependent(Dependent::Specialization(template, _)) => Some(template),
            _ => None,
        };
        template.map(|template| &self[template]).is_some_and(|template| {
            template.span.is_system()
                && matches!(template.name, FunctionName::Identifier(name) if POLICIES.contains(&self.names.text(name)))
        })
    }
}
