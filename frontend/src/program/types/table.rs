//! Makes each type once, and answers questions about it.

use std::sync::Arc;

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::{Bound, FUNDAMENTAL, Qualifiers, Signature, SignatureId, Type, TypeKind};
use crate::program::{Arguments, ClassId, Symbolic, SymbolicId, TemplateArgument};

type Interner<T> = IndexSet<T, FxBuildHasher>;

/// The table of all types, and of the lists and dependent expressions that they are made of.
#[derive(Debug)]
pub struct Types {
    kinds: Interner<TypeKind>,
    is_dependent: Vec<bool>,
    signatures: Interner<Signature>,
    arguments: Interner<Arc<[TemplateArgument]>>,
    symbolics: Interner<Symbolic>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Types {
            kinds: Interner::with_capacity_and_hasher(1500, FxBuildHasher),
            is_dependent: Vec::new(),
            signatures: Interner::default(),
            arguments: Interner::default(),
            symbolics: Interner::default(),
        };
        for &kind in FUNDAMENTAL {
            types.intern(kind);
        }
        for real in Type::BOOL.index()..=Type::FLOAT128.index() {
            types.intern(TypeKind::Complex(Type::at(real)));
        }
        types.intern_arguments(&[]);
        types
    }
}

impl Types {
    pub fn kind(&self, ty: Type) -> TypeKind {
        match self.kinds[ty.index()] {
            TypeKind::Array { element, bound } => TypeKind::Array { element: element.with(ty.qualifiers()), bound },
            kind => kind,
        }
    }

    pub fn intern(&mut self, kind: TypeKind) -> Type {
        let (kind, qualifiers) = match kind {
            TypeKind::Array { element, bound } => {
                (TypeKind::Array { element: element.unqualified(), bound }, element.qualifiers())
            }
            _ => (kind, Qualifiers::empty()),
        };
        let (index, is_new) = self.kinds.insert_full(kind);
        if is_new {
            self.is_dependent.push(self.mentions_dependent(kind));
        }
        Type::at(index).with(qualifiers)
    }

    /// The type of a new class or enumeration. One that a template's first phase declares is dependent.
    pub fn declare(&mut self, kind: TypeKind, is_dependent: bool) -> Type {
        let ty = self.intern(kind);
        self.is_dependent[ty.index()] = is_dependent;
        ty
    }

    fn mentions_dependent(&self, kind: TypeKind) -> bool {
        match kind {
            TypeKind::Dependent(_) | TypeKind::Array { bound: Bound::Dependent(_), .. } => true,
            TypeKind::Pointer(inner)
            | TypeKind::LvalueReference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Array { element: inner, .. } => self.is_dependent(inner),
            TypeKind::MemberPointer { class, member } => self.is_dependent(class) || self.is_dependent(member),
            TypeKind::Function(id) => {
                let signature = &self[id];
                signature.noexcept_if.is_some()
                    || self.is_dependent(signature.result)
                    || signature.parameters.iter().any(|&ty| self.is_dependent(ty))
            }
            _ => false,
        }
    }

    /// Whether the type mentions a template parameter or `auto`.
    pub fn is_dependent(&self, ty: Type) -> bool {
        self.is_dependent[ty.index()]
    }

    pub fn is_dependent_argument(&self, argument: TemplateArgument) -> bool {
        match argument {
            TemplateArgument::Type(ty) => self.is_dependent(ty),
            TemplateArgument::Symbolic(_) => true,
            TemplateArgument::Pack(pack) => self[pack].iter().any(|&element| self.is_dependent_argument(element)),
            TemplateArgument::Integer { .. }
            | TemplateArgument::Null(_)
            | TemplateArgument::Address { .. }
            | TemplateArgument::Template(_) => false,
        }
    }

    pub fn intern_arguments(&mut self, arguments: &[TemplateArgument]) -> Arguments {
        let found = self.arguments.get_index_of(arguments);
        Arguments::new(found.unwrap_or_else(|| self.arguments.insert_full(arguments.into()).0))
    }

    pub fn intern_symbolic(&mut self, symbolic: Symbolic) -> SymbolicId {
        SymbolicId::new(self.symbolics.insert_full(symbolic).0)
    }

    pub fn function(&mut self, signature: Signature) -> Type {
        let id = SignatureId::new(self.signatures.insert_full(signature).0);
        self.intern(TypeKind::Function(id))
    }

    pub fn pointer(&mut self, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer(pointee))
    }

    pub fn array(&mut self, element: Type, length: u64) -> Type {
        self.intern(TypeKind::Array { element, bound: Bound::Fixed(length) })
    }

    /// `T&`, with references collapsed [dcl.ref].
    pub fn lvalue_reference(&mut self, ty: Type) -> Type {
        self.intern(TypeKind::LvalueReference(self.without_reference(ty)))
    }

    /// `T&&`, with references collapsed [dcl.ref].
    pub fn rvalue_reference(&mut self, ty: Type) -> Type {
        if self.is_reference(ty) { ty } else { self.intern(TypeKind::RvalueReference(ty)) }
    }

    /// Adds qualifiers, which references and functions ignore.
    pub fn qualify(&self, ty: Type, qualifiers: Qualifiers) -> Type {
        if qualifiers.is_empty() || self.is_reference(ty) || self.is_function(ty) { ty } else { ty.with(qualifiers) }
    }

    /// The type of a parameter declared with `ty`, or of an expression of that type once it is read.
    pub fn decay(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Array { element, .. } => self.pointer(element),
            TypeKind::Function(_) => self.pointer(ty),
            _ => ty.unqualified(),
        }
    }

    pub fn referent(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::LvalueReference(referent) | TypeKind::RvalueReference(referent) => Some(referent),
            _ => None,
        }
    }

    pub fn without_reference(&self, ty: Type) -> Type {
        self.referent(ty).unwrap_or(ty)
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    pub fn element(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Array { element, .. } = self.kind(ty) { Some(element) } else { None }
    }

    /// The types that a pointer, reference, array or function type is made of.
    pub fn parts(&self, ty: Type) -> SmallVec<[Type; 4]> {
        match self.kind(ty) {
            TypeKind::Pointer(part)
            | TypeKind::LvalueReference(part)
            | TypeKind::RvalueReference(part)
            | TypeKind::Array { element: part, .. } => smallvec![part],
            TypeKind::MemberPointer { class, member } => smallvec![class, member],
            TypeKind::Function(id) => {
                [self[id].result].into_iter().chain(self[id].parameters.iter().copied()).collect()
            }
            TypeKind::Void
            | TypeKind::Nullptr
            | TypeKind::Integer(_)
            | TypeKind::Float(_)
            | TypeKind::Complex(_)
            | TypeKind::Vector { .. }
            | TypeKind::Class(_)
            | TypeKind::Enum(_)
            | TypeKind::Dependent(_) => SmallVec::new(),
        }
    }

    /// The type without all its array dimensions.
    pub fn innermost_element(&self, ty: Type) -> Type {
        self.element(ty).map_or(ty, |element| self.innermost_element(element))
    }

    pub fn class(&self, ty: Type) -> Option<ClassId> {
        if let TypeKind::Class(class) = self.kind(ty) { Some(class) } else { None }
    }

    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        if let TypeKind::Function(id) = self.kind(ty) { Some(&self[id]) } else { None }
    }

    pub fn is_reference(&self, ty: Type) -> bool {
        self.referent(ty).is_some()
    }

    pub fn is_function(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Function(_))
    }

    /// `T[]`
    pub fn is_unbounded_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array { bound: Bound::Unknown, .. })
    }

    pub fn is_integral(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_))
    }

    pub fn is_floating(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Float(_))
    }

    pub fn is_arithmetic(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_) | TypeKind::Float(_))
    }

    /// The type and number of the parts of a complex number or a vector, which lie as in an array.
    pub fn lanes(&self, ty: Type) -> Option<(Type, usize)> {
        match self.kind(ty) {
            TypeKind::Complex(part) => Some((part, 2)),
            TypeKind::Vector { element, length } => Some((element, length as usize)),
            _ => None,
        }
    }

    pub fn is_complex(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Complex(_))
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Vector { .. })
    }

    /// Complex numbers and vectors count too: they are read, assigned and passed as one value.
    pub fn is_scalar(&self, ty: Type) -> bool {
        use TypeKind::{Enum, Float, Integer, MemberPointer, Nullptr, Pointer};
        matches!(self.kind(ty), Nullptr | Integer(_) | Float(_) | Pointer(_) | MemberPointer { .. } | Enum(_))
            || self.lanes(ty).is_some()
    }
}

impl std::ops::Index<SignatureId> for Types {
    type Output = Signature;

    fn index(&self, id: SignatureId) -> &Signature {
        &self.signatures[id.index()]
    }
}

impl std::ops::Index<Arguments> for Types {
    type Output = Arc<[TemplateArgument]>;

    fn index(&self, id: Arguments) -> &Self::Output {
        &self.arguments[id.index()]
    }
}

impl std::ops::Index<SymbolicId> for Types {
    type Output = Symbolic;

    fn index(&self, id: SymbolicId) -> &Symbolic {
        &self.symbolics[id.index()]
    }
}
