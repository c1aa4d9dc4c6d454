//! Which definitions a shared library keeps to itself: GNU's `visibility` attribute, its pragma and `-fvisibility`.

pub use crate::program::Visibility;
use crate::program::{FunctionProperties, Owner, Program, VariableId, VariableProperties};
use crate::source::Span;

/// What the source says about a function or a class, if anything.
pub fn of(program: &Program, entity: Owner) -> Option<Visibility> {
    let span = match entity {
        Owner::Function(function) => program[function].span,
        Owner::Class(class) => program[class].span,
        Owner::Namespace(_) => Span::default(),
    };
    by_attribute(program, entity).or_else(|| by_place(program, span))
}

pub fn of_variable(program: &Program, id: VariableId) -> Option<Visibility> {
    let variable = &program[id];
    let has = |property| variable.properties.contains(property);
    from_marks(has(VariableProperties::EXPORTED), has(VariableProperties::HIDDEN))
        .or_else(|| by_attribute(program, variable.owner))
        .or_else(|| by_place(program, variable.span))
}

/// The innermost attribute, on the entity or on something around it.
fn by_attribute(program: &Program, entity: Owner) -> Option<Visibility> {
    let outer = |&inner: &Owner| match inner {
        Owner::Function(function) => Some(program[function].owner),
        Owner::Class(class) => Some(program[class].owner),
        Owner::Namespace(namespace) => program[namespace].parent.map(Owner::Namespace),
    };
    std::iter::successors(Some(entity), outer).find_map(|owner| match owner {
        Owner::Function(function) => {
            let has = |property| program[function].properties.contains(property);
            from_marks(has(FunctionProperties::EXPORTED), has(FunctionProperties::HIDDEN))
        }
        Owner::Class(_) | Owner::Namespace(_) => program.visibilities.get(&owner).copied(),
    })
}

/// What system headers define is shared by all modules, as libstdc++ has it. Elsewhere a pragma may speak.
fn by_place(program: &Program, span: Span) -> Option<Visibility> {
    if !span.is_users() {
        return Some(Visibility::Exported);
    }
    program.sources.visibility_pragma(span).and_then(Visibility::named)
}

fn from_marks(is_exported: bool, is_hidden: bool) -> Option<Visibility> {
    is_hidden.then_some(Visibility::Hidden).or(is_exported.then_some(Visibility::Exported))
}
