//! Functions and global variables.

use std::ops::Range;

use cranelift_entity::PrimaryMap;
pub use glassc_frontend::visibility::Visibility;

use super::{Block, FunctionId, GlobalId, LabelId, LocalId, Reason, RecordId, Span, TypeId, Types};
use crate::mangle::Mangled;

/// What functions and globals have in common: their names, and how the linker sees them.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// The name in the object file: `_ZN4Pump4openEv`.
    pub mangled: String,
    /// A C identifier: `Pump__open`. No other item has it, but that in a view functions of the library may share one.
    pub name: String,
    /// The name in C++: `Pump::open()`.
    pub title: String,
    /// What the user's symbol was mangled from. It comes with the readable names.
    pub mangled_from: Option<Box<Mangled>>,
    /// Further names in the object file for the same definition.
    pub aliases: Vec<Alias>,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// Where the source asks for the definition to be put.
    pub section: Option<String>,
    /// Something that the compiler cannot see may use the definition, so not even the linker may drop it.
    pub is_kept: bool,
    pub origin: Origin,
    pub span: Span,
}

impl Symbol {
    /// A symbol without readable names, of which the source asks nothing.
    pub fn new(mangled: String, linkage: Linkage, origin: Origin, span: Span) -> Self {
        Symbol {
            mangled,
            name: String::new(),
            title: String::new(),
            mangled_from: None,
            aliases: Vec::new(),
            linkage,
            visibility: Visibility::Exported,
            section: None,
            is_kept: false,
            origin,
            span,
        }
    }

    /// For something that the compiler adds to one unit.
    pub fn internal(name: String) -> Self {
        let symbol = Self::new(name.clone(), Linkage::Internal, Origin::Library, Span::default());
        Self { title: name.clone(), name, ..symbol }
    }

    /// Whether the definition that runs may be another than the one here, and differ from it.
    pub fn is_replaceable(&self, is_for_shared_library: bool) -> bool {
        let is_exported = self.linkage == Linkage::Export && self.visibility == Visibility::Exported;
        self.linkage == Linkage::Weak || (is_for_shared_library && is_exported)
    }

    /// Gives the definition a second name, which the linker treats as it does the first.
    pub fn add_twin(&mut self, mangled: String) {
        self.aliases.push(Alias { mangled, linkage: self.linkage, visibility: self.visibility, is_indirect: false });
    }
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub mangled: String,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// It names not the function, but the one whose address that returns: GNU's `ifunc`.
    pub is_indirect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Defined elsewhere.
    Import,
    /// Perhaps defined elsewhere; otherwise its address is null.
    WeakImport,
    /// Defined elsewhere. The definition here serves only the optimiser, and is never emitted.
    AvailableExternally,
    Export,
    Internal,
    /// Defined by each unit that uses it, in a COMDAT group named after the symbol.
    Inline,
    /// Gives way to a definition elsewhere.
    Weak,
}

impl Linkage {
    /// Whether the object file holds the definition.
    pub fn is_emitted(self) -> bool {
        matches!(self, Self::Export | Self::Internal | Self::Inline | Self::Weak)
    }

    pub fn has_definition(self) -> bool {
        !matches!(self, Self::Import | Self::WeakImport)
    }
}

/// Whose code something is. Views show the user's, and the library's only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    User,
    Library,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub symbol: Symbol,
    /// A [`Type::Function`](super::Type::Function).
    pub ty: TypeId,
    /// Absent for an import.
    pub body: Option<Body>,
    /// No exception leaves it, as declared or as inferred.
    pub nothrow: bool,
    pub noreturn: bool,
    /// `setjmp` and its kin: a caller keeps its locals in memory.
    pub returns_twice: bool,
    /// Of its address. It is at least 2 if a pointer to member holds that [ABI 2.3.2].
    pub align: u64,
    pub inlining: Inlining,
    /// Code that calls it is kept out of the way of the usual path.
    pub is_rarely_called: bool,
    /// It gets good registers even without optimisation.
    pub is_often_called: bool,
    /// Why the function exists or has this shape.
    pub reasons: Vec<Reason>,
}

impl Function {
    /// A function without a body, of which nothing special is known.
    pub fn new(symbol: Symbol, ty: TypeId) -> Self {
        let inlining = Inlining::Unspecified;
        Self {
            symbol,
            ty,
            body: None,
            nothrow: false,
            noreturn: false,
            returns_twice: false,
            align: 1,
            inlining,
            is_rarely_called: false,
            is_often_called: false,
            reasons: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    Unspecified,
    Hinted,
    Always,
    Never,
}

/// Control leaves a body by its end only if the result is `void` or the C++ has undefined behaviour.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// One for each parameter of the signature.
    pub parameters: Vec<LocalId>,
    pub locals: PrimaryMap<LocalId, Local>,
    /// C identifiers, all different.
    pub labels: PrimaryMap<LabelId, String>,
    /// Every [`PadId`](super::PadId) is below this. Not all of them need be in use.
    pub pad_count: u32,
    pub block: Block,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// The name in the source, or a telling one for a temporary. Several locals may have the same.
    pub name: String,
    pub ty: TypeId,
    /// At least the alignment of the type.
    pub align: u64,
    pub volatile: bool,
    /// Made by the compiler.
    pub synthetic: bool,
    /// It may be read where it has no value, as when a half-initialised object is copied. A declaration without a value
    /// says the same.
    pub may_be_unset: bool,
    /// The blocks that it lives in, numbered in the order of the text. Two extents are nested or apart, and locals
    /// whose extents are apart may share their storage.
    pub extent: Range<u32>,
    pub span: Span,
}

impl Local {
    pub const WHOLE_FUNCTION: Range<u32> = 0..u32::MAX;

    /// One that the compiler needs.
    pub fn new(name: String, ty: TypeId, types: &Types) -> Self {
        Self {
            name,
            ty,
            align: types.align(ty),
            volatile: false,
            synthetic: true,
            may_be_unset: false,
            extent: Self::WHOLE_FUNCTION,
            span: Span::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Global {
    pub symbol: Symbol,
    pub ty: TypeId,
    /// At least the alignment of the type.
    pub align: u64,
    /// Absent for an import.
    pub data: Option<Data>,
    pub read_only: bool,
    pub thread_local: bool,
    pub role: GlobalRole,
    /// This many bytes after it are left unused, so that the check can see an overrun.
    pub gap: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalRole {
    Variable,
    /// Says whether a static object has been initialised.
    Guard,
    /// An array of the slot union, whose members are `function`, `offset` and `type_info`.
    Vtable(RecordId),
    /// The vtable of `base` while it is built as part of `complete`.
    ConstructionVtable {
        complete: RecordId,
        base: RecordId,
    },
    Vtt(RecordId),
    /// With the class that it describes, if it describes one.
    TypeInfo(Option<RecordId>),
    TypeName,
}

/// The initial value of a global, or of a part of one. The type comes from the global.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Zero,
    /// An integer, a `bool`, or the bits of a pointer or a vector.
    Int(i128),
    /// The bits in the type's own format.
    Float(u128),
    /// The first bytes of an array of characters. The rest is zero.
    Bytes(Vec<u8>),
    /// A pointer `addend` bytes past the target.
    Address {
        target: Target,
        addend: i64,
    },
    /// Elements of an array or fields of a record, by increasing index. What is not listed is zero.
    Aggregate(Vec<(u64, Data)>),
}

impl Data {
    pub fn is_zero(&self) -> bool {
        match self {
            Self::Zero | Self::Int(0) | Self::Float(0) => true,
            Self::Int(_) | Self::Float(_) | Self::Address { .. } => false,
            Self::Bytes(bytes) => bytes.iter().all(|&byte| byte == 0),
            Self::Aggregate(parts) => parts.iter().all(|(_, part)| part.is_zero()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Function(FunctionId),
    Global(GlobalId),
    String(StringLiteral),
}

/// An unnamed, read-only array of characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StringLiteral {
    /// Little-endian code units, with the terminator.
    pub bytes: Vec<u8>,
    /// 1, 2 or 4.
    pub unit_size: u8,
}

impl StringLiteral {
    pub fn of(text: &str) -> Self {
        Self { bytes: text.bytes().chain([0]).collect(), unit_size: 1 }
    }
}
