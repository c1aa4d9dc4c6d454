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
        let (mut items, mut in_order) = (Vec::from(items).into_iter().peekable(), parts.iter());
        while let Some(item) = items.peek().cloned() {
            let (part, value) = match item {
                Operand::Designated(name, value) => (
                    parts.iter().find(|part| part.declarator.identifier().is_some_and(|it| it.name == name.name)),
                    *value,
                ),
                item => (in_order.next(), item),
            };
            let ty = part.and_then(|part| self.type_of_part(pattern, part));
            let is_whole = matches!(value, Operand::List(..) | Operand::Value(Expr { kind: ExprKind::String(_), .. }))
                || matches!(items.peek(), Some(Operand::Designated(..)));
            match part.zip(ty).filter(|_| !is_whole) {
                // It deduces nothing, and takes as many items as its elided braces would hold.
                Some((_, ty)) if !self.program.types.is_dependent(ty) => {
                    self.on_trial(|sema| sema.part_from(ty, &mut items, span)).ok()?;
                }
                Some((&part, ty)) if let Some((element, count)) = self.as_elements(part, ty) => {
                    arguments.extend(items.by_ref().take(count as usize));
                    parameters.resize(arguments.len(), element);
                }
                _ => {
                    parameters.extend(part.map(|&part| self.taking_array_whole(part, &value)));
                    arguments.push(value);
                    items.next();
                }
            }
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

    fn type_of_part(&self, pattern: ClassId, part: &tree::Parameter<'a>) -> Option<Type> {
        let name = part.declarator.identifier()?.name;
        self.program[pattern]
            .fields
            .iter()
            .map(|&field| &self.program[field])
            .find(|it| it.name == name)
            .map(|it| it.ty)
    }

    /// The parameter for one element of an array whose bounds are known, and how many there are.
    fn as_elements(&self, mut part: tree::Parameter<'a>, mut ty: Type) -> Option<(tree::Parameter<'a>, u64)> {
        let mut count = None;
        part.declarator.name = tree::DeclaratorName::Abstract;
        while let (TypeKind::Array { element, bound: Bound::Fixed(length) }, [inner @ .., Derivation::Array(_)]) =
            (self.kind(ty), part.declarator.derivations)
        {
            (part.declarator.derivations, ty, count) =
                (inner, element, Some(length.saturating_mul(count.unwrap_or(1))));
        }
        Some((part, count?))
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
