//! `auto` as the type of a parameter makes a template: of a lambda, and as in C++20 of any function [dcl.fct].
//!
//! ```text
//! void show(const auto &value);      template <class T> void show(const T &value);
//! ```

use crate::sema::prelude::*;
use crate::syntax::tree::{DeclarationKind, Derivation, TypeSpecifier};

/// The `auto` before a result after `->` stands for nothing.
fn has_placeholder(parameter: &tree::Parameter) -> bool {
    let has_result = matches!(parameter.declarator.derivations, [Derivation::Function(suffix), ..] if suffix.trailing_return.is_some());
    matches!(parameter.specifiers.ty, Some(TypeSpecifier::Auto)) && !has_result
}

impl<'a> Sema<'a> {
    /// The template that a function with `auto` parameters stands for.
    pub(in crate::sema) fn as_abbreviated_template(
        &mut self,
        declaration: &'a tree::Declaration<'a>,
    ) -> Option<&'a tree::Declaration<'a>> {
        let (kind, parameters) = match declaration.kind {
            DeclarationKind::Function { specifiers, declarator, definition } => {
                let (declarator, parameters) = self.with_invented_parameters(declarator)?;
                (DeclarationKind::Function { specifiers, declarator, definition }, parameters)
            }
            DeclarationKind::Simple { specifiers, declarators: &[only] } => {
                let (declarator, parameters) = self.with_invented_parameters(only.declarator)?;
                let declarators = self.arena.alloc([tree::InitDeclarator { declarator, ..only }]);
                (DeclarationKind::Simple { specifiers, declarators }, parameters)
            }
            DeclarationKind::Template { parameters: written @ [_, ..], declaration: inner } => {
                let DeclarationKind::Template { parameters, declaration: inner } =
                    self.as_abbreviated_template(inner)?.kind
                else {
                    return None;
                };
                let parameters = self.arena.alloc_slice_copy(&[written, parameters].concat());
                return Some(self.arena.alloc(tree::Declaration {
                    kind: DeclarationKind::Template { parameters, declaration: inner },
                    ..*declaration
                }));
            }
            _ => return None,
        };
        let span = declaration.span;
        let declaration = self.arena.alloc(tree::Declaration { kind, span });
        Some(self.arena.alloc(tree::Declaration { kind: DeclarationKind::Template { parameters, declaration }, span }))
    }

    fn with_invented_parameters(
        &mut self,
        declarator: tree::Declarator<'a>,
    ) -> Option<(tree::Declarator<'a>, &'a [tree::TemplateParameter<'a>])> {
        let ([outer @ .., Derivation::Function(written)], tree::DeclaratorName::Path(path)) =
            (declarator.derivations, declarator.name)
        else {
            return None;
        };
        let first = written.parameters.iter().find(|parameter| has_placeholder(parameter))?;
        if self.options.standard <= 2017 {
            self.warn(
                "c++20-extensions",
                first.specifiers.span,
                "an 'auto' parameter is C++20; it makes the function a template",
            );
        }
        let mut suffix = **written;
        let parameters = self.invent_template_parameters(&mut suffix, path.position);
        let derivations = [outer, &[Derivation::Function(self.arena.alloc(suffix))]].concat();
        Some((tree::Declarator { derivations: self.arena.alloc_slice_copy(&derivations), ..declarator }, parameters))
    }

    /// Replaces each `auto` among the parameters with a template parameter of its own [expr.prim.lambda.closure].
    pub(in crate::sema) fn invent_template_parameters(
        &mut self,
        suffix: &mut tree::FunctionSuffix<'a>,
        position: u32,
    ) -> &'a [tree::TemplateParameter<'a>] {
        let (parameters, mut invented) = (self.arena.alloc_slice_copy(suffix.parameters), Vec::new());
        for tree::Parameter { specifiers, declarator, .. } in parameters.iter_mut().filter(|it| has_placeholder(it)) {
            let (name, span) = (self.intern(&format!("auto:{}", invented.len() + 1)), specifiers.span);
            specifiers.ty =
                Some(TypeSpecifier::Named(self.unqualified_path(tree::Id::Identifier(name), position, span)));
            let (kind, name) = (tree::TemplateParameterKind::Type, Some(tree::Identifier { name, position: 0, span }));
            invented.push(tree::TemplateParameter {
                kind,
                name,
                is_pack: declarator.is_pack,
                default: None,
                concept: specifiers.concept(),
                constraint: None,
                span,
            });
        }
        suffix.parameters = parameters;
        self.arena.alloc_slice_copy(&invented)
    }

    pub(in crate::sema) fn unqualified_path(&self, id: tree::Id<'a>, position: u32, span: Span) -> &'a tree::Path<'a> {
        let last = tree::Segment::plain(id, span);
        self.arena.alloc(tree::Path { is_global: false, has_typename: false, qualifiers: &[], last, position, span })
    }
}
