//! The nodes of declarators and declarations.

use super::{Builder, List};
use crate::program::{ClassKey, Qualifiers, RefQualifier};
use crate::source::Span;
use crate::syntax::tree::{
    ClassSpecifier, Declaration, DeclarationKind, Declarator, DeclaratorName, Derivation, EnumSpecifier,
    ExceptionSpecification, Expr, ExprKind, FunctionSuffix, Identifier, InitDeclarator, Parameter, Path, Specifiers,
    TemplateArgument, TemplateParameter, TemplateParameterKind, TypeId,
};

/// A declarator as far as it is read, from its name outwards.
#[derive(Clone, Copy)]
pub struct Partial<'a> {
    pub name: DeclaratorName<'a>,
    derivations: Option<&'a List<'a, &'a Derivation<'a>>>,
    pub is_pack: bool,
    /// A `...` follows the name.
    pub is_variadic: bool,
}

impl<'a> Partial<'a> {
    pub const ABSTRACT: &'a Self =
        &Partial { name: DeclaratorName::Abstract, derivations: None, is_pack: false, is_variadic: false };
}

/// The specifiers of a declaration and its declarators so far.
#[derive(Clone, Copy)]
pub struct Lead<'a> {
    pub specifiers: &'a Specifiers<'a>,
    pub declarators: Option<&'a List<'a, &'a InitDeclarator<'a>>>,
}

/// A declaration up to the end of a declarator.
pub struct Head<'a> {
    pub lead: Lead<'a>,
    pub declarator: Declarator<'a>,
}

#[derive(Clone, Copy, Default)]
pub struct ParameterList<'a> {
    pub list: Option<&'a List<'a, &'a Parameter<'a>>>,
    pub is_variadic: bool,
}

impl<'a> Builder<'a> {
    pub fn core(&self, name: DeclaratorName<'a>) -> &'a Partial<'a> {
        self.keep(Partial { name, ..*Partial::ABSTRACT })
    }

    pub fn dotted_core(&self, name: Option<&'a Path<'a>>, is_pack: bool, is_variadic: bool) -> &'a Partial<'a> {
        let name = name.map_or(DeclaratorName::Abstract, DeclaratorName::Path);
        self.keep(Partial { name, derivations: None, is_pack, is_variadic })
    }

    pub fn derive(&self, inner: &Partial<'a>, derivation: &'a Derivation<'a>) -> &'a Partial<'a> {
        self.keep(Partial { derivations: Some(self.push(inner.derivations, derivation)), ..*inner })
    }

    /// Puts `*`, `&` and the like before a declarator.
    pub fn point(&self, pointers: &'a List<'a, &'a Derivation<'a>>, inner: &'a Partial<'a>) -> &'a Partial<'a> {
        List::backwards(Some(pointers)).fold(inner, |inner, pointer| self.derive(inner, pointer))
    }

    /// The outermost part of a declarator is the first to apply to the type [dcl.meaning].
    pub fn derivations(&self, partial: &Partial<'a>) -> &'a [Derivation<'a>] {
        self.reversed_slice(partial.derivations)
    }

    pub fn signature(
        &self,
        ParameterList { list, is_variadic }: ParameterList<'a>,
        qualifiers: Option<Qualifiers>,
        ref_qualifier: Option<RefQualifier>,
        exceptions: Option<ExceptionSpecification>,
    ) -> &'a FunctionSuffix<'a> {
        let parameters = self.slice(list);
        self.keep(FunctionSuffix {
            parameters,
            is_variadic,
            qualifiers: qualifiers.unwrap_or_default(),
            ref_qualifier: ref_qualifier.unwrap_or_default(),
            exceptions: exceptions.unwrap_or(ExceptionSpecification::Unspecified),
            trailing_return: None,
            constraint: None,
        })
    }

    pub fn returning(
        &self,
        signature: &FunctionSuffix<'a>,
        trailing_return: Option<&'a TypeId<'a>>,
    ) -> &'a FunctionSuffix<'a> {
        self.keep(FunctionSuffix { trailing_return, ..*signature })
    }

    pub fn simple(&self, lead: Lead<'a>) -> DeclarationKind<'a> {
        DeclarationKind::Simple { specifiers: *lead.specifiers, declarators: self.slice(lead.declarators) }
    }

    pub fn static_assertion(
        &self,
        start: u32,
        condition: &'a Expr<'a>,
        message: Option<&'a Expr<'a>>,
        end: u32,
    ) -> &'a Declaration<'a> {
        let message =
            if let Some(ExprKind::String(pieces)) = message.map(|message| message.kind) { pieces } else { &[] };
        self.declaration(start, DeclarationKind::StaticAssert { condition, message }, end)
    }

    pub fn class_head(&self, key: ClassKey, name: Option<&'a Path<'a>>) -> &'a ClassSpecifier<'a> {
        let span = Span::default();
        self.keep(ClassSpecifier { key, name, is_final: false, bases: &[], body: None, attributes: &[], span })
    }

    pub fn enum_head(
        &self,
        is_scoped: bool,
        name: Option<&'a Path<'a>>,
        underlying: Option<&'a Specifiers<'a>>,
    ) -> &'a EnumSpecifier<'a> {
        let span = Span::default();
        self.keep(EnumSpecifier { name, is_scoped, underlying, enumerators: None, attributes: &[], span })
    }

    pub fn value_parameter(
        &self,
        &Parameter { specifiers, declarator, .. }: &Parameter<'a>,
        default: Option<&'a Expr<'a>>,
    ) -> &'a TemplateParameter<'a> {
        let span = specifiers.span.to(declarator.span);
        let ty = self.keep(TypeId { specifiers, derivations: declarator.derivations, span });
        let name = match declarator.name {
            DeclaratorName::Path(path) => {
                path.as_identifier().map(|name| Identifier { name, position: path.position, span: path.span })
            }
            DeclaratorName::Abstract | DeclaratorName::Bindings(_) => None,
        };
        let (kind, default) = (TemplateParameterKind::Value(ty), default.map(TemplateArgument::Value));
        self.keep(TemplateParameter {
            kind,
            name,
            is_pack: declarator.is_pack,
            default,
            concept: specifiers.concept(),
            constraint: None,
            span,
        })
    }
}
