//! The object models that a program can be laid out for, and the sizes of their scalars. Only Itanium's runs.

use super::Program;
use super::class::ClassProperties;
use super::ids::ClassId;
use super::types::{FloatKind, IntegerKind, Type, TypeKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Abi {
    /// g++ and clang on x86-64 Linux.
    #[default]
    Itanium,
    MsvcX86,
    MsvcX64,
    /// The 32-bit model, after Cfront, of *Inside the C++ Object Model*.
    Book,
    /// That book's simple object model: one pointer for each member.
    BookSimple,
    /// Its table-driven model: a pointer to the data, and one to the functions.
    BookTable,
}

impl Abi {
    pub const ALL: [Abi; 6] = [Abi::Itanium, Abi::MsvcX86, Abi::MsvcX64, Abi::Book, Abi::BookSimple, Abi::BookTable];

    pub fn name(self) -> &'static str {
        match self {
            Abi::Itanium => "itanium",
            Abi::MsvcX86 => "msvc-x86",
            Abi::MsvcX64 => "msvc-x64",
            Abi::Book => "book",
            Abi::BookSimple => "book-simple",
            Abi::BookTable => "book-table",
        }
    }

    pub fn from_name(name: &str) -> Option<Abi> {
        Abi::ALL.into_iter().find(|abi| abi.name() == name)
    }

    /// The ABI to analyse a program with. The teaching models only count members, which any analysis can do.
    pub fn analyzed_as(self) -> Abi {
        if matches!(self, Abi::BookSimple | Abi::BookTable) { Abi::Itanium } else { self }
    }

    pub fn is_microsoft(self) -> bool {
        matches!(self, Abi::MsvcX86 | Abi::MsvcX64)
    }

    pub fn pointer_size(self) -> u64 {
        if matches!(self, Abi::Itanium | Abi::MsvcX64) { 8 } else { 4 }
    }

    /// What a typedef name of the standard library means here. Our headers are Linux's, where `long` serves for 64 bits
    /// and for the width of a pointer; in the other models it has 32 bits.
    pub fn library_typedef(self, name: &str, ty: Type) -> Type {
        let widths = match ty.unqualified() {
            _ if self == Abi::Itanium => return ty,
            Type::LONG => [Type::INT, Type::LONG, Type::LONG_LONG],
            Type::UNSIGNED_LONG => [Type::UNSIGNED, Type::UNSIGNED_LONG, Type::UNSIGNED_LONG_LONG],
            _ => return ty,
        };
        let is_of_library =
            name.ends_with("_t") || name.starts_with("stream") || ["size_type", "difference_type"].contains(&name);
        let mentions = |parts: &[&str]| is_of_library && parts.iter().any(|part| name.contains(part));
        let width = if mentions(&["64", "max_t", "stream"]) || (name == "time_t" && self.is_microsoft()) {
            2
        } else if mentions(&["_fast"]) {
            0
        } else if mentions(&["size", "diff", "ptr_t"]) {
            if self.pointer_size() == 8 { 2 } else { 0 }
        } else {
            1
        };
        widths[width].with(ty.qualifiers())
    }
}

/// The size and alignment of a scalar.
pub(super) struct Extent {
    pub size: u64,
    pub align: u64,
}

impl Program {
    /// The extent of a scalar or a reference, unless the ABI is Itanium's.
    pub(super) fn foreign_extent(&self, ty: Type) -> Option<Extent> {
        if self.abi == Abi::Itanium {
            return None;
        }
        let is_microsoft = self.abi.is_microsoft();
        let size = match self.types.kind(ty) {
            TypeKind::Integer(IntegerKind::Long | IntegerKind::UnsignedLong) => 4,
            TypeKind::Integer(IntegerKind::WChar) if is_microsoft => 2,
            TypeKind::Integer(kind) => kind.size(),
            TypeKind::Float(FloatKind::LongDouble) => {
                if is_microsoft {
                    8
                } else {
                    12
                }
            }
            TypeKind::Float(kind) => kind.size(),
            TypeKind::Enum(id) if self[id].has_fixed_type => return self.foreign_extent(self[id].underlying),
            TypeKind::Enum(_) => 4,
            TypeKind::Complex(_) | TypeKind::Vector { .. } => return None,
            TypeKind::MemberPointer { class, member } if is_microsoft => {
                return Some(self.microsoft_member_pointer(self.types.class(class)?, self.types.is_function(member)));
            }
            // The book's `__mptr` holds a delta, an index and an address.
            TypeKind::MemberPointer { member, .. } if self.types.is_function(member) => 12,
            TypeKind::MemberPointer { .. }
            | TypeKind::Nullptr
            | TypeKind::Pointer(_)
            | TypeKind::LvalueReference(_)
            | TypeKind::RvalueReference(_) => self.abi.pointer_size(),
            _ => return None,
        };
        Some(Extent { size, align: if is_microsoft { size } else { size.min(4) } })
    }

    /// Microsoft's pointers to members carry only the adjustments that their class's inheritance can need.
    fn microsoft_member_pointer(&self, id: ClassId, is_function: bool) -> Extent {
        let class = &self[id];
        let adjustments = if !class.is_complete() && class.fields.is_empty() && class.bases.is_empty() {
            3
        } else if class.bases.iter().any(|base| base.is_virtual || self.has_virtual_bases(base.class)) {
            2
        } else {
            u64::from(self.has_displaced_base(id))
        };
        let pointer = self.abi.pointer_size();
        let (size, align) =
            if is_function { (pointer + 4 * adjustments, pointer) } else { (4 * adjustments.max(1), 4) };
        match self.abi {
            Abi::MsvcX86 => Extent { size, align: if size > 4 { 8 } else { 4 } },
            _ => Extent { size: size.next_multiple_of(align), align },
        }
    }

    /// Whether some base may lie at an offset other than 0.
    fn has_displaced_base(&self, class: ClassId) -> bool {
        let is_polymorphic = |class: ClassId| self[class].is(ClassProperties::POLYMORPHIC);
        match self[class].bases[..] {
            [] => false,
            [base] => is_polymorphic(class) != is_polymorphic(base.class) || self.has_displaced_base(base.class),
            _ => true,
        }
    }
}
