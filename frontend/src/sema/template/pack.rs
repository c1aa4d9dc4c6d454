//! Pack expansion [temp.variadic].
//!
//! A pattern is analysed once for each element. The first analysis finds out how many there are: each pack that it
//! names reports its length to the innermost expansion, and an empty one ends that analysis without an error.

use crate::sema::prelude::*;
use crate::syntax::oracle::NameClass;

/// A pack that doubles at each level is out of hand long before the limit on depth.
pub(super) const MAX_PACK_LENGTH: usize = 1 << 16;

#[derive(Default)]
pub(in crate::sema) struct Expansion {
    index: usize,
    length: Option<usize>,
    /// The present element is itself an unexpanded pack of open template parameters.
    is_open: bool,
    /// In a first phase, the packs that were named.
    pub(super) packs: Vec<Entity>,
}

pub(in crate::sema) struct Expanded<T> {
    /// Each with whether it is open. Without a pack, there is just one.
    pub elements: Vec<(T, bool)>,
    pub found_pack: bool,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn expand<T>(
        &mut self,
        span: Span,
        analyze: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.expand_open(span, analyze)?.into_iter().map(|(element, _)| element).collect())
    }

    pub(super) fn expand_open<T>(
        &mut self,
        span: Span,
        analyze: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<(T, bool)>> {
        let expanded = self.try_expand(analyze)?;
        if !expanded.found_pack {
            fail!(self, span, "there is no pack here for '...' to expand");
        }
        Ok(expanded.elements)
    }

    pub(in crate::sema) fn try_expand<T>(
        &mut self,
        mut analyze: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Expanded<T>> {
        let (mut elements, mut length) = (Vec::new(), None);
        while elements.len() < length.unwrap_or(1) {
            self.expansions.push(Expansion { index: elements.len(), length, ..Expansion::default() });
            let element = analyze(self);
            let expansion = self.expansions.pop().unwrap_or_default();
            length = expansion.length;
            if length != Some(0) {
                elements.push((element?, expansion.is_open));
            }
        }
        Ok(Expanded { elements, found_pack: length.is_some() })
    }

    /// Analyses something that may yet turn out to be the pattern of an expansion.
    pub(in crate::sema) fn with_first_elements<T>(&mut self, analyze: impl FnOnce(&mut Self) -> T) -> T {
        self.expansions.push(Expansion::default());
        let result = analyze(self);
        self.expansions.pop();
        result
    }

    /// The names of the packs that `analyze` leaves to the expansion around it.
    pub(super) fn unexpanded_packs<T>(&mut self, analyze: impl FnOnce(&mut Self) -> T) -> (T, Vec<Name>) {
        let before = self.expansions.last().map_or(0, |expansion| expansion.packs.len());
        let result = analyze(self);
        let packs =
            self.expansions.last().filter(|_| self.is_within_expansion()).map_or(&[][..], |it| &it.packs[before..]);
        if packs.is_empty() {
            return (result, Vec::new());
        }
        let is_named = |entity| match entity {
            Entity::Argument(argument, _) => packs.contains(&Entity::Argument(argument, NameClass::Value)),
            _ => packs.contains(&entity),
        };
        let around = self.scopes.outwards(self.context.scope).take_while(|&scope| self.scopes[scope].is_templated);
        let names = around.flat_map(|scope| self.scopes[scope].all()).filter_map(|(name, declared)| match name {
            FunctionName::Identifier(name) if is_named(declared.entity) => Some(name),
            _ => None,
        });
        (result, names.collect())
    }

    pub(in crate::sema) fn is_within_expansion(&self) -> bool {
        self.expansions.len() > self.context.expansion_floor as usize
    }

    /// Whether this is the pattern of an expansion that has met no pack yet.
    pub(super) fn awaits_pack(&self) -> bool {
        self.is_within_expansion() && self.expansions.last().is_some_and(|expansion| expansion.length.is_none())
    }

    /// Which element of a pack of this length is meant.
    fn element_index(&mut self, pack: Entity, length: usize, span: Span) -> Result<usize> {
        if length > MAX_PACK_LENGTH {
            let message = format!("this pack has more than {MAX_PACK_LENGTH} elements");
            return Err(self.abort(Diagnostic::error(span, message)));
        }
        let (floor, is_pattern) = (self.context.expansion_floor as usize, self.context.is_pattern);
        let is_first_phase = self.is_first_phase();
        let Some(expansion) = self.expansions[floor..].last_mut() else {
            fail!(self, span, "'{}' is a pack, so it must be expanded with '...'", self.show(span));
        };
        if is_first_phase {
            expansion.packs.push(pack);
        }
        let (known, index) = (*expansion.length.get_or_insert(length), expansion.index);
        if known != length && !is_pattern {
            fail!(
                self,
                span,
                "'{}' has {length} elements, but it is expanded together with a pack of {known}",
                self.show(span)
            );
        }
        if length == 0 {
            expansion.length = Some(0);
            return Err(Failed);
        }
        Ok(index.min(length - 1))
    }

    /// What a template parameter stands for here: for a pack, the present element.
    pub(in crate::sema) fn bound_argument(
        &mut self,
        argument: TemplateArgument,
        span: Span,
    ) -> Result<TemplateArgument> {
        let TemplateArgument::Pack(pack) = argument else { return Ok(argument) };
        let index =
            self.element_index(Entity::Argument(argument, NameClass::Value), self.program.types[pack].len(), span)?;
        Ok(self.opened(self.program.types[pack][index]))
    }

    fn opened(&mut self, element: TemplateArgument) -> TemplateArgument {
        let Some(pattern) = self.expansion_pattern(element) else { return element };
        self.expansions.last_mut().into_iter().for_each(|expansion| expansion.is_open = true);
        pattern
    }

    /// As `bound_argument`, for whatever a name stands for.
    pub(in crate::sema) fn bound_entity(&mut self, entity: Entity, span: Span) -> Result<Entity> {
        match entity {
            Entity::Argument(argument, class) => Ok(Entity::Argument(self.bound_argument(argument, span)?, class)),
            Entity::Pack(pack) => {
                let index = self.element_index(entity, self.scopes.packs[pack].len(), span)?;
                Ok(match self.scopes.packs[pack][index] {
                    Entity::Parameter { index, ty } => match self.opened(TemplateArgument::Type(ty)) {
                        TemplateArgument::Type(ty) => Entity::Parameter { index, ty },
                        _ => Entity::Poisoned,
                    },
                    Entity::Variable(variable) => {
                        self.opened(TemplateArgument::Type(self.program[variable].ty));
                        Entity::Variable(variable)
                    }
                    element => element,
                })
            }
            _ => Ok(entity),
        }
    }

    /// The `x` of `x...`.
    pub(super) fn expansion_pattern(&self, argument: TemplateArgument) -> Option<TemplateArgument> {
        match argument {
            TemplateArgument::Type(ty) => match self.kind(ty) {
                TypeKind::Dependent(Dependent::Expansion(pattern)) => Some(TemplateArgument::Type(pattern)),
                _ => None,
            },
            TemplateArgument::Symbolic(id) => match self.program.types[id] {
                Symbolic::Operation(SymbolicOperation::Expansion, operands) => {
                    self.program.types[operands].first().copied()
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn expansion_of(&mut self, pattern: TemplateArgument) -> TemplateArgument {
        match pattern {
            TemplateArgument::Type(ty) => TemplateArgument::Type(self.dependent(Dependent::Expansion(ty))),
            _ => self.operation(SymbolicOperation::Expansion, &[pattern]),
        }
    }

    /// The elements of the pack that `sizeof...` names; for a function parameter pack, their types.
    pub(super) fn pack_elements(&mut self, path: &tree::Path<'a>) -> Result<Vec<TemplateArgument>> {
        let entity = self.find(None, &path.last, path.position, Filter::Any)?.entity();
        let element_type = |element: &Entity| {
            TemplateArgument::Type(match *element {
                Entity::Parameter { ty, .. } => ty,
                Entity::Variable(variable) => self.program[variable].ty,
                _ => Type::VOID,
            })
        };
        match entity {
            Some(Entity::Argument(TemplateArgument::Pack(pack), _)) => Ok(self.program.types[pack].to_vec()),
            Some(Entity::Pack(pack)) => Ok(self.scopes.packs[pack].iter().map(element_type).collect()),
            _ => fail!(self, path.span, "'{}' is not a pack", self.show(path.span)),
        }
    }

    pub(in crate::sema) fn pack_length(&mut self, path: &tree::Path<'a>) -> Result<usize> {
        Ok(self.pack_elements(path)?.len())
    }
}
