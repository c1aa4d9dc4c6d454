//! Hands code and data to cranelift-object, declaring each symbol when it is first named.

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::Signature;
use cranelift_codegen::isa::CallConv;
use cranelift_entity::SecondaryMap;
use cranelift_module::{self as module, DataDescription, DataId, FuncId, Module, ModuleReloc, ModuleRelocTarget};
use cranelift_object::{ObjectBuilder, ObjectModule};
use glassc_lowering::ir::{FunctionId, GlobalId, Linkage, Target};
use rustc_hash::FxHashMap;

use super::data::Image;
use super::sections::Sections;
use crate::machine_code::MachineCode;
use crate::polish::placement;
use crate::reference::Reference;
use crate::routine::Routine;
use crate::unit::{CodegenError, Unit};

const INT3: u8 = 0xcc;

type Result<T> = std::result::Result<T, CodegenError>;

pub(super) struct Definitions<'u, 'a> {
    unit: &'u Unit<'a>,
    output: ObjectModule,
    functions: SecondaryMap<FunctionId, Option<FuncId>>,
    globals: SecondaryMap<GlobalId, Option<DataId>>,
    routines: FxHashMap<Routine, FuncId>,
    constants: Constants<'a>,
}

/// All string literals share one symbol, and equal ones share their bytes.
struct Constants<'a> {
    id: DataId,
    bytes: Vec<u8>,
    offsets: FxHashMap<(&'a [u8], u8), usize>,
}

impl<'u, 'a> Definitions<'u, 'a> {
    pub(super) fn new(unit: &'u Unit<'a>) -> Result<Self> {
        let libcall_names = module::default_libcall_names();
        let mut builder = ObjectBuilder::new(unit.target.isa.clone(), unit.options.source_name, libcall_names)
            .map_err(CodegenError::object)?;
        builder.per_function_section(!unit.options.whole_program).per_data_object_section(!unit.options.whole_program);
        let mut output = ObjectModule::new(builder);
        let id = output.declare_anonymous_data(false, false).map_err(CodegenError::object)?;
        Ok(Self {
            unit,
            output,
            functions: SecondaryMap::new(),
            globals: SecondaryMap::new(),
            routines: FxHashMap::default(),
            constants: Constants { id, bytes: Vec::new(), offsets: FxHashMap::default() },
        })
    }

    pub(super) fn define_function(&mut self, code: &MachineCode<'a>) -> Result<()> {
        let id = self.declare_function(code.function)?;
        let (padding, bytes) = (code.padding(), &code.bytes);
        let mut relocations = Vec::with_capacity(code.relocations.len());
        for relocation in &code.relocations {
            let (name, distance) = self.resolve(relocation.target)?;
            let addend = relocation.addend + distance;
            relocations.push(ModuleReloc {
                offset: relocation.offset + padding as u32,
                kind: relocation.kind,
                name,
                addend,
            });
        }
        for &(_, type_info) in code.except_table.iter().flat_map(|table| &table.types) {
            self.declare_global(type_info)?;
        }
        let (align, bytes) = match code.template.start_in_line {
            Some(_) => (placement::LINE as u64, &[&[INT3; placement::LINE][..padding], bytes].concat()),
            None => (code.template.align.max(placement::USUAL_ALIGNMENT as u64), bytes),
        };
        self.output.define_function_bytes(id, align, bytes, &relocations).map_err(CodegenError::object)
    }

    pub(super) fn define_global(&mut self, global: GlobalId, image: Image<'a>) -> Result<()> {
        let mut description = DataDescription::new();
        description.set_align(self.unit.module.globals[global].align);
        if image.bytes.is_empty() {
            description.define_zeroinit(image.size.max(1));
        } else {
            description.define(image.bytes.into());
        }
        for pointer in image.pointers {
            let (name, distance) = self.resolve(match pointer.target {
                Target::Function(function) => Reference::Function(*function),
                Target::Global(global) => Reference::Global(*global),
                Target::String(string) => Reference::Constant { bytes: &string.bytes, align: string.unit_size },
            })?;
            let offset = u32::try_from(pointer.offset).map_err(CodegenError::object)?;
            let target = description.import_global_value(name);
            description.write_data_addr(offset, target, pointer.addend + distance);
        }
        let id = self.declare_global(global)?;
        self.output.define_data(id, &description).map_err(CodegenError::object)
    }

    pub(super) fn finish(mut self) -> Result<Sections> {
        let mut description = DataDescription::new();
        description.define(self.constants.bytes.into());
        description.set_align(16);
        self.output.define_data(self.constants.id, &description).map_err(CodegenError::object)?;
        Ok(Sections::new(self.output.finish(), self.functions, self.globals))
    }

    /// Returns a symbol, and the distance from it.
    fn resolve(&mut self, reference: Reference<'a>) -> Result<(ModuleRelocTarget, i64)> {
        Ok(match reference {
            Reference::Function(function) => (self.declare_function(function)?.into(), 0),
            Reference::Global(global) => (self.declare_global(global)?.into(), 0),
            Reference::Constant { bytes, align } => (self.constants.id.into(), self.constants.add(bytes, align) as i64),
            Reference::Library(name) => (self.declare_code(name, module::Linkage::Import)?.into(), 0),
            Reference::Routine(routine) => (self.define_routine(routine)?.into(), 0),
        })
    }

    pub(super) fn declare_function(&mut self, function: FunctionId) -> Result<FuncId> {
        if let Some(id) = self.functions[function] {
            return Ok(id);
        }
        let declared = &self.unit.module.functions[function];
        let id =
            self.declare_code(&declared.symbol.mangled, linkage(declared.symbol.linkage, declared.body.is_some()))?;
        Ok(*self.functions[function].insert(id))
    }

    fn declare_global(&mut self, global: GlobalId) -> Result<DataId> {
        if let Some(id) = self.globals[global] {
            return Ok(id);
        }
        let declared = &self.unit.module.globals[global];
        let linkage = linkage(declared.symbol.linkage, declared.data.is_some());
        let id =
            self.output.declare_data(&declared.symbol.mangled, linkage, !declared.read_only, declared.thread_local);
        Ok(*self.globals[global].insert(id.map_err(CodegenError::object)?))
    }

    /// The code is compiled already, so the signature plays no part.
    fn declare_code(&mut self, name: &str, linkage: module::Linkage) -> Result<FuncId> {
        self.output.declare_function(name, linkage, &Signature::new(CallConv::SystemV)).map_err(CodegenError::object)
    }

    fn define_routine(&mut self, routine: Routine) -> Result<FuncId> {
        if let Some(&id) = self.routines.get(&routine) {
            return Ok(id);
        }
        let name = routine.name(|function| &self.unit.module.functions[function].symbol.mangled);
        let id = self.declare_code(&name, module::Linkage::Local)?;
        let code = routine.code();
        let mut jump = None;
        if let Routine::CallVariadic(function) = routine {
            let name = self.declare_function(function)?.into();
            jump = Some(ModuleReloc { offset: code.len() as u32 - 4, kind: Reloc::X86CallPLTRel4, name, addend: -4 });
        }
        self.output.define_function_bytes(id, 1, &code, jump.as_slice()).map_err(CodegenError::object)?;
        self.routines.insert(routine, id);
        Ok(id)
    }
}

impl<'a> Constants<'a> {
    fn add(&mut self, bytes: &'a [u8], align: u8) -> usize {
        *self.offsets.entry((bytes, align)).or_insert_with(|| {
            let offset = self.bytes.len().next_multiple_of(align.into());
            self.bytes.resize(offset, 0);
            self.bytes.extend_from_slice(bytes);
            offset
        })
    }
}

fn linkage(linkage: Linkage, has_definition: bool) -> module::Linkage {
    match linkage {
        _ if !has_definition => module::Linkage::Import,
        Linkage::Import | Linkage::WeakImport | Linkage::AvailableExternally => module::Linkage::Import,
        Linkage::Export => module::Linkage::Export,
        Linkage::Internal => module::Linkage::Local,
        Linkage::Inline | Linkage::Weak => module::Linkage::Preemptible,
    }
}
