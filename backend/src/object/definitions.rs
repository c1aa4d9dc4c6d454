//! Hands code and data to cranelift-object, which lays them out and writes their symbols and relocations.

use std::borrow::Cow;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::Signature;
use cranelift_codegen::isa::CallConv;
use cranelift_entity::SecondaryMap;
use cranelift_module::{self as module, DataDescription, DataId, FuncOrDataId, Module, ModuleReloc, ModuleRelocTarget};
use cranelift_object::{ObjectBuilder, ObjectModule};
use glassc_lowering::ir::{FunctionId, GlobalId, GlobalRole, Linkage, Origin, Span, Symbol, Target};
use object::write::StandardSection;
use rustc_hash::FxHashMap;

use super::data::Image;
use super::own_section::{self, OwnSection};
use super::sections::Sections;
use super::symbols::{self, Definition};
use crate::machine_code::MachineCode;
use crate::polish::placement;
use crate::reference::Reference;
use crate::routine::Routine;
use crate::unit::{CodegenError, Unit};

const INT3: u8 = 0xcc;
const USUAL_ALIGNMENT: u64 = 16;

type Result<T> = std::result::Result<T, CodegenError>;

pub(super) struct Definitions<'u, 'a> {
    unit: &'u Unit<'a>,
    output: ObjectModule,
    functions: SecondaryMap<FunctionId, Option<FuncOrDataId>>,
    globals: SecondaryMap<GlobalId, Option<FuncOrDataId>>,
    routines: FxHashMap<Routine, FuncOrDataId>,
    constants: Constants<'a>,
    definitions: Vec<(FuncOrDataId, Definition<'a>)>,
    own_sections: Vec<(FuncOrDataId, OwnSection<'a>)>,
}

/// All string literals share one symbol, and equal ones share their bytes.
struct Constants<'a> {
    id: DataId,
    bytes: Vec<u8>,
    align: u8,
    offsets: FxHashMap<(&'a [u8], u8), usize>,
}

#[derive(Clone, Copy)]
enum Kind {
    Code,
    Data { is_writable: bool, is_thread_local: bool },
}

impl<'u, 'a> Definitions<'u, 'a> {
    /// What the unit defines is declared first, since a name keeps the kind that it was first given.
    pub(super) fn new(unit: &'u Unit<'a>, functions: &[MachineCode], globals: &[GlobalId]) -> Result<Self> {
        let file_name = unit.options.source_name.rsplit('/').next().unwrap_or_default();
        let mut builder = ObjectBuilder::new(unit.target.isa.clone(), file_name, module::default_libcall_names())
            .map_err(CodegenError::object)?;
        // Among other objects, the linker chooses between whole sections, and drops those that nothing uses.
        builder.per_function_section(!unit.options.whole_program).per_data_object_section(!unit.options.whole_program);
        let mut output = ObjectModule::new(builder);
        let id = output.declare_anonymous_data(false, false).map_err(CodegenError::object)?;
        let mut this = Self {
            unit,
            output,
            functions: SecondaryMap::with_capacity(unit.module.functions.len()),
            globals: SecondaryMap::with_capacity(unit.module.globals.len()),
            routines: FxHashMap::default(),
            constants: Constants { id, bytes: Vec::new(), align: 1, offsets: FxHashMap::default() },
            definitions: Vec::with_capacity(functions.len() + globals.len()),
            own_sections: Vec::new(),
        };
        for code in functions {
            let is_laid_out = !own_section::is_asked_by(&unit.module.functions[code.function].symbol);
            this.declare_function_as(code.function, linkage(is_laid_out))?;
        }
        for &global in globals {
            let is_laid_out = !own_section::is_needed_by(unit.module, &unit.module.globals[global]);
            this.declare_global_as(global, linkage(is_laid_out))?;
        }
        Ok(this)
    }

    pub(super) fn define_function(&mut self, code: &MachineCode<'a>) -> Result<()> {
        let (id, function) = (self.declare_function(code.function)?, &self.unit.module.functions[code.function]);
        let (align, padding) = match code.template.start_in_line.filter(|_| function.align <= 2) {
            Some(_) => (placement::LINE as u64, code.padding()),
            None => (code.template.align.max(placement::USUAL_ALIGNMENT as u64).max(function.align), 0),
        };
        let mut relocations = Vec::with_capacity(code.relocations.len());
        for relocation in &code.relocations {
            let offset = relocation.offset + padding as u32;
            relocations.push(self.relocation(offset, relocation.kind, relocation.target, relocation.addend)?);
        }
        for &(_, type_info) in code.except_table.iter().flat_map(|table| &table.types) {
            self.declare_global(type_info)?;
        }
        let bytes = match padding {
            0 => Cow::Borrowed(&code.bytes[..]),
            _ => Cow::Owned([&[INT3; placement::LINE][..padding], &code.bytes].concat()),
        };
        let (symbol, size) = (&function.symbol, code.bytes.len() as u64);
        let definition = Definition { symbol: Cow::Borrowed(symbol), padding: padding as u64, size, is_unique: false };
        self.definitions.push((id, definition));
        if !own_section::is_asked_by(symbol) {
            return self.lay_out_code(id, align, &bytes, &relocations);
        }
        let (usual, size, bytes) = (StandardSection::Text, bytes.len() as u64, bytes.into_owned());
        self.own_sections.push((id, OwnSection { symbol, usual, align, size, bytes, relocations }));
        Ok(())
    }

    pub(super) fn define_global(&mut self, global: GlobalId, image: Image<'a>) -> Result<()> {
        let (id, global) = (self.declare_global(global)?, &self.unit.module.globals[global]);
        let (symbol, align, mut bytes) = (&global.symbol, global.align, image.bytes);
        let size = image.size.max(1) as u64;
        let size_with_gap = size + u64::from(global.gap);
        // The linker starts a thread's block where its first, initialised part does, aligned for that part alone.
        let aligns_block = global.thread_local && align > USUAL_ALIGNMENT;
        if !bytes.is_empty() || aligns_block || symbol.section.as_ref().is_some_and(|name| !name.starts_with(".bss")) {
            bytes.resize(size_with_gap as usize, 0);
        }
        let mut relocations = Vec::with_capacity(image.pointers.len());
        for pointer in image.pointers {
            let target = match pointer.target {
                Target::Function(function) => Reference::Function(*function),
                Target::Global(global) => Reference::Global(*global),
                Target::String(string) => Reference::Constant { bytes: &string.bytes, align: string.unit_size },
            };
            let offset = u32::try_from(pointer.offset).map_err(CodegenError::object)?;
            relocations.push(self.relocation(offset, Reloc::Abs8, target, pointer.addend)?);
        }

        // Even the tables that go with a key function may be repeated, by a unit that was built with other flags.
        let is_table = !matches!(global.role, GlobalRole::Variable | GlobalRole::Guard);
        let linked_as = match is_table && symbol.linkage == Linkage::Export {
            true => Cow::Owned(Symbol { linkage: Linkage::Inline, ..symbol.clone() }),
            false => Cow::Borrowed(symbol),
        };
        let is_unique = self.unit.options.unique_statics && !is_table;
        self.definitions.push((id, Definition { symbol: linked_as, padding: 0, size, is_unique }));
        if own_section::is_needed_by(self.unit.module, global) {
            let usual = own_section::usual_for(global, &bytes, &relocations);
            self.own_sections.push((id, OwnSection { symbol, usual, align, size: size_with_gap, bytes, relocations }));
            return Ok(());
        }

        let mut description = DataDescription::new();
        description.set_align(align);
        match bytes.is_empty() {
            true => description.define_zeroinit(size_with_gap as usize),
            false => description.define(bytes.into()),
        }
        for relocation in relocations {
            let target = description.import_global_value(relocation.name);
            description.write_data_addr(relocation.offset, target, relocation.addend);
        }
        let FuncOrDataId::Data(id) = id else { return Err(names_code_and_data(symbol)) };
        self.output.define_data(id, &description).map_err(CodegenError::object)
    }

    pub(super) fn finish(mut self) -> Result<Sections> {
        let mut description = DataDescription::new();
        description.set_align(self.constants.align.into());
        description.define(self.constants.bytes.into());
        self.output.define_data(self.constants.id, &description).map_err(CodegenError::object)?;

        let mut product = self.output.finish();
        for (id, section) in self.own_sections {
            section.add_to(&mut product, id)?;
        }
        for (id, definition) in &self.definitions {
            let id = symbols::of(&product, *id);
            symbols::complete(&mut product.object, id, definition, self.unit.options.whole_program);
        }
        let sections = Sections::new(product, &self.functions, &self.globals);
        Ok(sections.with_weak_imports(self.unit.module))
    }

    fn relocation(&mut self, offset: u32, kind: Reloc, target: Reference<'a>, addend: i64) -> Result<ModuleReloc> {
        let (id, distance) = match target {
            Reference::Function(function) => (self.declare_function(function)?, 0),
            Reference::Global(global) => (self.declare_global(global)?, 0),
            Reference::Constant { bytes, align } => {
                (FuncOrDataId::Data(self.constants.id), self.constants.add(bytes, align) as i64)
            }
            Reference::Assembly(index) => {
                (self.declare(&crate::assembly::routine_name(index), Kind::Code, module::Linkage::Import)?, 0)
            }
            Reference::Library(name) => (self.declare(name, Kind::Code, module::Linkage::Import)?, 0),
            Reference::Routine(routine) => (self.define_routine(routine)?, 0),
        };
        Ok(ModuleReloc { offset, kind, name: ModuleRelocTarget::from(id), addend: addend + distance })
    }

    pub(super) fn declare_function(&mut self, function: FunctionId) -> Result<FuncOrDataId> {
        self.functions[function].map_or_else(|| self.declare_function_as(function, module::Linkage::Import), Ok)
    }

    fn declare_global(&mut self, global: GlobalId) -> Result<FuncOrDataId> {
        self.globals[global].map_or_else(|| self.declare_global_as(global, module::Linkage::Import), Ok)
    }

    fn declare_function_as(&mut self, function: FunctionId, linkage: module::Linkage) -> Result<FuncOrDataId> {
        let id = self.declare(&self.unit.module.functions[function].symbol.mangled, Kind::Code, linkage)?;
        Ok(*self.functions[function].insert(id))
    }

    fn declare_global_as(&mut self, id: GlobalId, linkage: module::Linkage) -> Result<FuncOrDataId> {
        let global = &self.unit.module.globals[id];
        let kind = Kind::Data { is_writable: !global.read_only, is_thread_local: global.thread_local };
        let declared = self.declare(&global.symbol.mangled, kind, linkage)?;
        Ok(*self.globals[id].insert(declared))
    }

    /// With an `asm` label, a variable can be declared with the name of a function, and is then the same symbol.
    fn declare(&mut self, name: &str, kind: Kind, linkage: module::Linkage) -> Result<FuncOrDataId> {
        let declared = match (self.output.get_name(name), kind) {
            (Some(id), _) => Ok(id),
            // The code is compiled already, so the signature plays no part.
            (None, Kind::Code) => {
                self.output.declare_function(name, linkage, &Signature::new(CallConv::SystemV)).map(FuncOrDataId::Func)
            }
            (None, Kind::Data { is_writable, is_thread_local }) => {
                self.output.declare_data(name, linkage, is_writable, is_thread_local).map(FuncOrDataId::Data)
            }
        };
        declared.map_err(CodegenError::object)
    }

    fn define_routine(&mut self, routine: Routine) -> Result<FuncOrDataId> {
        if let Some(&id) = self.routines.get(&routine) {
            return Ok(id);
        }
        let name = routine.name(|function| &self.unit.module.functions[function].symbol.mangled);
        let (id, code) = (self.declare(&name, Kind::Code, linkage(true))?, routine.code());
        let mut jump = None;
        if let Routine::CallVariadic(function) = routine {
            let callee = Reference::Function(function);
            jump = Some(self.relocation(code.len() as u32 - 4, Reloc::X86CallPLTRel4, callee, -4)?);
        }
        self.lay_out_code(id, 1, &code, jump.as_slice())?;
        let symbol = Cow::Owned(Symbol::new(name.to_string(), Linkage::Internal, Origin::Library, Span::default()));
        self.definitions.push((id, Definition { symbol, padding: 0, size: code.len() as u64, is_unique: false }));
        self.routines.insert(routine, id);
        Ok(id)
    }

    fn lay_out_code(&mut self, id: FuncOrDataId, align: u64, bytes: &[u8], relocations: &[ModuleReloc]) -> Result<()> {
        let FuncOrDataId::Func(id) = id else { return Err(CodegenError::object("a routine has a variable's name")) };
        self.output.define_function_bytes(id, align, bytes, relocations).map_err(CodegenError::object)
    }
}

impl<'a> Constants<'a> {
    fn add(&mut self, bytes: &'a [u8], align: u8) -> usize {
        self.align = self.align.max(align);
        *self.offsets.entry((bytes, align)).or_insert_with(|| {
            let offset = self.bytes.len().next_multiple_of(align.into());
            self.bytes.resize(offset, 0);
            self.bytes.extend_from_slice(bytes);
            offset
        })
    }
}

/// cranelift-object need only know whether it lays the definition out: [`symbols::complete`] gives the exact binding.
fn linkage(is_laid_out: bool) -> module::Linkage {
    if is_laid_out { module::Linkage::Export } else { module::Linkage::Import }
}

fn names_code_and_data(symbol: &Symbol) -> CodegenError {
    CodegenError::Object(format!("'{}' is defined both as a function and as a variable", symbol.mangled))
}
