//! Which definitions a shared library keeps to itself: GNU's `visibility` attribute, its pragma and `-fvisibility`.

use rustc_hash::FxHashSet;

pub use crate::program::Visibility;
use crate::program::{
    Addressed, Arguments, FunctionId, FunctionProperties, Instance, Instantiation, Owner, Program, TemplateArgument,
    Type, TypeKind, VariableId,
};
use crate::source::Span;

/// What the command line says of the definitions about which the source says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Defaults {
    /// `-fvisibility`
    pub visibility: Visibility,
    /// `-fvisibility-inlines-hidden`
    pub hides_inlines: bool,
}

pub fn of_function(program: &Program, defaults: Defaults, id: FunctionId) -> Visibility {
    let function = &program[id];
    // A replacement of `operator new` must reach the libraries.
    if function.name.is_allocation() && function.class().is_none() && !function.is(FunctionProperties::INLINE) {
        return program.marks(Addressed::Function(id)).visibility.unwrap_or_default();
    }
    let is_hidden_inline = defaults.hides_inlines
        && function.properties.intersects(FunctionProperties::INLINE | FunctionProperties::DEFAULTED)
        && matches!(function.instantiation, Instantiation::None | Instantiation::Implicit)
        && program.marks(Addressed::Function(id)).visibility.is_none();
    if is_hidden_inline { Visibility::Hidden } else { of(program, defaults, Owner::Function(id)) }
}

pub fn of(program: &Program, defaults: Defaults, entity: Owner) -> Visibility {
    Search::new(program, defaults).owner(entity)
}

pub fn of_variable(program: &Program, defaults: Defaults, id: VariableId) -> Visibility {
    Search::new(program, defaults).variable(id)
}

struct Search<'a> {
    program: &'a Program,
    default: Visibility,
    /// Nested templates can mention the same arguments exponentially often.
    seen: FxHashSet<Arguments>,
}

impl<'a> Search<'a> {
    fn new(program: &'a Program, defaults: Defaults) -> Self {
        Search { program, default: defaults.visibility, seen: FxHashSet::default() }
    }

    /// An instance is no more visible than its template arguments, unless it has an attribute of its own.
    fn owner(&mut self, entity: Owner) -> Visibility {
        let program = self.program;
        let (own, outer, span, instance) = match entity {
            Owner::Function(id) => {
                let function = &program[id];
                (program.marks(Addressed::Function(id)).visibility, function.owner, function.span, function.instance)
            }
            Owner::Class(id) => {
                let class = &program[id];
                (program.visibilities.get(&id).copied(), class.owner, class.span, class.instance)
            }
            Owner::Namespace(_) => return self.inside(entity, Span::default()),
        };
        own.unwrap_or_else(|| self.inside(outer, span).max(self.instance(instance)))
    }

    fn variable(&mut self, id: VariableId) -> Visibility {
        let (variable, own) = (&self.program[id], self.program.marks(Addressed::Variable(id)).visibility);
        own.unwrap_or_else(|| self.inside(variable.owner, variable.span).max(self.instance(variable.instance)))
    }

    /// What a declaration at `span` takes from its surroundings. System headers export, as libstdc++ has it.
    fn inside(&mut self, owner: Owner, span: Span) -> Visibility {
        match owner {
            Owner::Namespace(_) if span.is_users() => {
                self.program.sources.visibility_pragma(span).and_then(Visibility::named).unwrap_or(self.default)
            }
            Owner::Namespace(_) => Visibility::Exported,
            Owner::Class(_) | Owner::Function(_) => self.owner(owner),
        }
    }

    fn instance(&mut self, instance: Option<Instance>) -> Visibility {
        let program = self.program;
        let can_hide =
            self.default != Visibility::Exported || program.sources.has_hiding_pragmas() || program.has_hidden_classes;
        instance.filter(|_| can_hide).map_or(Visibility::Exported, |instance| self.arguments(instance.arguments))
    }

    fn arguments(&mut self, arguments: Arguments) -> Visibility {
        if !self.seen.insert(arguments) {
            return Visibility::Exported;
        }
        let each = self.program.types[arguments].iter().map(|&argument| match argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Pack(pack) => self.arguments(pack),
            TemplateArgument::Address { target: Addressed::Function(id), .. } => self.owner(Owner::Function(id)),
            TemplateArgument::Address { target: Addressed::Variable(id), .. } => self.variable(id),
            TemplateArgument::Address { .. }
            | TemplateArgument::Integer { .. }
            | TemplateArgument::Null(_)
            | TemplateArgument::Template(_)
            | TemplateArgument::Symbolic(_) => Visibility::Exported,
        });
        each.max().unwrap_or_default()
    }

    fn ty(&mut self, ty: Type) -> Visibility {
        let program = self.program;
        match program.types.kind(ty) {
            TypeKind::Class(class) => self.owner(Owner::Class(class)),
            _ => program.types.parts(ty).into_iter().map(|part| self.ty(part)).max().unwrap_or_default(),
        }
    }
}
