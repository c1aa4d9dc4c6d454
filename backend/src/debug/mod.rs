//! DWARF for `-g`: lines, functions, variables and C++ types.
//!
//! Only the user's functions are described, so a debugger steps over the library, whose headers are not on disk.
//! Without optimisation every variable lives in the frame; with it, only lines and globals are described.

mod functions;
mod lines;
mod printers;
mod scopes;
mod types;

use gimli::write::{Address, AttributeValue, DwarfUnit, LineProgram, LineString, Range, RangeList, UnitEntryId};
use gimli::{DwAt, DwTag, Encoding, Format, LineEncoding};
use glassc_frontend::program::{self as cpp, Program};
use glassc_frontend::source::PrefixMap;
use glassc_lowering::ir::{GlobalId, Module};
use glassc_lowering::vtable::Vtables;
use rustc_hash::FxHashMap;

use crate::source_map::SourceMap;
use crate::unit::{DebugOptions, Unit};

const ENCODING: Encoding = Encoding { address_size: 8, format: Format::Dwarf32, version: 4 };

/// A function that has its place in the object.
pub(crate) struct Placed<'a> {
    pub(crate) id: glassc_lowering::ir::FunctionId,
    pub(crate) address: Address,
    pub(crate) size: u64,
    pub(crate) map: &'a SourceMap,
}

pub(crate) fn describe(
    unit: &Unit,
    options: DebugOptions,
    functions: &[Placed],
    globals: &[(GlobalId, Address)],
) -> DwarfUnit {
    let mut describer = Describer::new(unit, options);
    let ranges = functions.iter().map(|it| Range::StartLength { begin: it.address, length: it.size }).collect();
    let ranges = describer.dwarf.unit.ranges.add(RangeList(ranges));
    describer.set(describer.dwarf.unit.root(), gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
    for function in functions {
        describer.add_lines(function);
        describer.define_function(function);
    }
    for &(global, address) in globals {
        describer.define_global(global, address);
    }
    describer.fill_classes();
    describer.dwarf
}

struct Describer<'a> {
    program: &'a Program,
    module: &'a Module,
    prefix_map: &'a PrefixMap,
    vtables: Vtables<'a>,
    dwarf: DwarfUnit,
    files: FxHashMap<&'a str, gimli::write::FileId>,
    types: FxHashMap<cpp::Type, UnitEntryId>,
    /// Namespaces, and the definitions of functions.
    scopes: FxHashMap<cpp::Owner, UnitEntryId>,
    library_scopes: FxHashMap<UnitEntryId, UnitEntryId>,
    methods: FxHashMap<cpp::FunctionId, UnitEntryId>,
    /// Classes get their members later, since a chain of pointers to classes can be of any length.
    unfilled: Vec<(cpp::ClassId, UnitEntryId)>,
    vptr_type: Option<UnitEntryId>,
}

impl<'a> Describer<'a> {
    fn new(unit: &Unit<'a>, options: DebugOptions<'a>) -> Self {
        let mut dwarf = DwarfUnit::new(ENCODING);
        let [directory_name, source_name] =
            [options.directory, unit.options.source_name].map(|path| options.prefix_map.apply(path));
        let [directory, source] = [&*directory_name, &source_name].map(line_string);
        dwarf.unit.line_program = LineProgram::new(ENCODING, LineEncoding::default(), directory, None, source, None);
        let root = dwarf.unit.root();
        let mut describer = Self {
            program: options.program,
            module: unit.module,
            prefix_map: options.prefix_map,
            vtables: Vtables::new(options.program),
            dwarf,
            files: FxHashMap::default(),
            types: FxHashMap::default(),
            scopes: FxHashMap::from_iter([(cpp::Owner::Namespace(cpp::NamespaceId::GLOBAL), root)]),
            library_scopes: FxHashMap::default(),
            methods: FxHashMap::default(),
            unfilled: Vec::new(),
            vptr_type: None,
        };
        describer.set_text(root, gimli::DW_AT_producer, concat!("glassc ", env!("CARGO_PKG_VERSION")));
        describer.set(root, gimli::DW_AT_language, AttributeValue::Language(gimli::DW_LANG_C_plus_plus));
        describer.set_text(root, gimli::DW_AT_name, &source_name);
        describer.set_text(root, gimli::DW_AT_comp_dir, &directory_name);
        describer.set(root, gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
        describer
    }

    /// An empty name is left out.
    fn add(&mut self, parent: UnitEntryId, tag: DwTag, name: &str) -> UnitEntryId {
        let entry = self.dwarf.unit.add(parent, tag);
        self.set_text(entry, gimli::DW_AT_name, name);
        entry
    }

    fn set(&mut self, entry: UnitEntryId, attribute: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(attribute, value);
    }

    fn set_text(&mut self, entry: UnitEntryId, attribute: DwAt, text: &str) {
        if !text.is_empty() {
            self.set(entry, attribute, AttributeValue::String(text.replace('\0', "").into()));
        }
    }

    fn set_number(&mut self, entry: UnitEntryId, attribute: DwAt, number: u64) {
        self.set(entry, attribute, AttributeValue::Udata(number));
    }

    fn set_flag(&mut self, entry: UnitEntryId, attribute: DwAt) {
        self.set(entry, attribute, AttributeValue::FlagPresent);
    }

    fn link(&mut self, entry: UnitEntryId, attribute: DwAt, target: UnitEntryId) {
        self.set(entry, attribute, AttributeValue::UnitRef(target));
    }
}

/// The line table ends its strings with a zero, and its lists with an empty string.
fn line_string(text: &str) -> LineString {
    LineString::String(Some(text.replace('\0', "")).filter(|text| !text.is_empty()).unwrap_or(".".to_owned()).into())
}
