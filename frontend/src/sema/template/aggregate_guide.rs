//! Since C++20, an aggregate deduces its arguments as if a constructor took its parts [over.match.class.deduct].

use super::Syntax;
use super::arguments::Written;
use super::guide::Guide;
use crate::sema::overload::Candidate;
use crate::sema::prelude::*;
use crate::syntax::tree::{DeclarationKind, Derivation, TypeSpecifier};

impl<'a> Sema<'a> {
    pub(super) fn aggregate_candidates(
        &mut self,
        class: TemplateId,
        fixed: &[Written],
        items: &[Operand],
        span: Span,
    ) -> Option<Vec<Candidate>> {
        let (syntax, pattern) = (self.templates[class].definition?, self.templates[class].guides.pattern?);
        let parts = self.parts_as_parameters(syntax.class()?, pattern);
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (index, item) in items.iter().enumerate() {
            let (part, value) = match item {
                Operand::Designated(name, value) => (
                    parts.iter().find(|part| part.declarator.identifier().is_some_and(|it| it.name == name.name)),
                    &**value,
                ),
                _ => (parts.get(index), item),
            };
            parameters.extend(part.map(|&part| self.taking_array_whole(part, value)));
            arguments.push(value.clone());
        }
        let suffix = tree::FunctionSuffix {
            parameters: self.arena.alloc_slice_copy(&parameters),
            ..tree::FunctionSuffix::EMPTY
        };
        let declarator = tree::Declarator {
            name: tree::DeclaratorName::Path(syntax.path()?),
            derivations: self.arena.alloc([Derivation::Function(self.arena.alloc(suffix))]),
            is_pack: false,
            ..parts.first()?.declarator
        };
        let specifiers = tree::Specifiers { ty: None, ..parts[0].specifiers };
        let kind = DeclarationKind::Function { specifiers, declarator, definition: tree::Definition::Default };
        let parameters = self.arena.alloc_slice_copy(&self.parameters_with_defaults(class, syntax));
        let guide = Syntax { parameters, declaration: self.arena.alloc(tree::Declaration { kind, span }), ..syntax };
        let guide = self.new_guide(guide, Guide { class, class_parameters: syntax.parameters.len() });
        Some(self.guide_candidates(&[Declared::new(Entity::FunctionTemplate(guide), 0)], fixed, &arguments, span))
    }

    fn parts_as_parameters(&self, specifier: &tree::ClassSpecifier<'a>, pattern: ClassId) -> Vec<tree::Parameter<'a>> {
        let bases = specifier.bases.iter().map(|base| {
            let (ty, span) = (Some(TypeSpecifier::Named(base.name)), base.name.span);
            let (name, is_pack) = (tree::DeclaratorName::Abstract, base.is_expansion);
            tree::Parameter {
                specifiers: tree::Specifiers {
                    modifiers: Modifiers::empty(),
                    qualifiers: Qualifiers::empty(),
                    ty,
                    attributes: &[],
                    span,
                },
                declarator: tree::Declarator {
                    name,
                    derivations: &[],
                    is_pack,
                    is_override: false,
                    is_final: false,
                    attributes: &[],
                    span,
                },
                default: None,
            }
        });
        let mut parts: Vec<_> = bases.collect();
        for member in self.members_of_pattern(pattern) {
            if let DeclarationKind::Simple { specifiers, declarators } = member.kind
                && (specifiers.modifiers - Modifiers::MUTABLE).is_empty()
            {
                let specifiers = tree::Specifiers { modifiers: Modifiers::empty(), ..specifiers };
                let fields = declarators
                    .iter()
                    .filter(|it| !matches!(it.declarator.derivations.last(), Some(Derivation::Function(_))));
                parts.extend(fields.map(|field| tree::Parameter {
                    specifiers,
                    declarator: field.declarator,
                    default: None,
                }));
            }
        }
        parts
    }

    /// An array is deduced with its length, from a list or a string literal.
    fn taking_array_whole(&self, mut part: tree::Parameter<'a>, value: &Operand) -> tree::Parameter<'a> {
        if let Some(Derivation::Array(_)) = part.declarator.derivations.last() {
            let is_list = matches!(value, Operand::List(..));
            let reference = if is_list { Derivation::RvalueReference } else { Derivation::LvalueReference };
            part.specifiers.qualifiers.set(Qualifiers::CONST, !is_list);
            part.declarator.derivations =
                self.arena.alloc_slice_copy(&[part.declarator.derivations, &[reference]].concat());
        }
        part
    }
}
