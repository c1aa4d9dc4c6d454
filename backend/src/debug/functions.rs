//! Functions, and the variables in them and outside them.

use gimli::X86_64;
use gimli::leb128::write::Leb128;
use gimli::write::{Address, AttributeValue, Expression, Range, RangeList, UnitEntryId};
use glassc_frontend::program::{self as cpp, ClassId, FunctionName, FunctionProperties, Owner};
use glassc_lowering::ir::{self, GlobalId, Linkage, LocalId};
use glassc_lowering::mangle::{self, Variant};
use rustc_hash::FxHashMap;

use super::{Describer, Placed};
use crate::source_map::{Home, ScopeId, SourceMap};

impl Describer<'_> {
    pub(super) fn declare_method(&mut self, id: cpp::FunctionId, class: ClassId) -> UnitEntryId {
        let parent = self.class(class);
        if let Some(&entry) = self.methods.get(&id) {
            return entry;
        }
        let (program, method) = (self.program, &self.program[id]);
        let entry = self.add(parent, gimli::DW_TAG_subprogram, &self.function_name(id));
        self.methods.insert(id, entry);
        self.set_flag(entry, gimli::DW_AT_declaration);
        self.set_flag(entry, gimli::DW_AT_external);
        self.set_access(entry, method.access);
        self.set_position(entry, method.span);
        if method.this_class().is_some() {
            let this = self.add_this(entry, "", id, class);
            self.link(entry, gimli::DW_AT_object_pointer, this);
        }
        self.add_signature(entry, program.signature(id));

        // Constructors and destructors have several variants, and each definition gives its own name.
        if method.body.is_some() && !matches!(method.name, FunctionName::Constructor | FunctionName::Destructor) {
            self.set_text(entry, gimli::DW_AT_linkage_name, &mangle::function(program, id, Variant::Complete));
        }
        if method.is(FunctionProperties::VIRTUAL) {
            // gdb does not take the shorter form that gimli would choose for a small number.
            let mut slot = vec![gimli::DW_OP_constu.0];
            slot.extend(Leb128::unsigned(self.vtables.slot(id, Variant::Complete).into()).bytes());
            let slot = Expression::raw(slot);
            self.set(entry, gimli::DW_AT_virtuality, AttributeValue::Virtuality(gimli::DW_VIRTUALITY_virtual));
            self.set(entry, gimli::DW_AT_vtable_elem_location, AttributeValue::Exprloc(slot));
            self.link(entry, gimli::DW_AT_containing_type, parent);
        }
        entry
    }

    fn function_name(&self, id: cpp::FunctionId) -> String {
        self.unqualified(&self.program.function_name_text(id), self.program[id].owner)
    }

    fn add_this(&mut self, parent: UnitEntryId, name: &str, method: cpp::FunctionId, class: ClassId) -> UnitEntryId {
        let object = self.program[class].ty.with(self.program.signature(method).qualifiers);
        let (this, ty) =
            (self.add(parent, gimli::DW_TAG_formal_parameter, name), self.derived(gimli::DW_TAG_pointer_type, object));
        self.link(this, gimli::DW_AT_type, ty);
        self.set_flag(this, gimli::DW_AT_artificial);
        this
    }

    pub(super) fn define_function(&mut self, function: &Placed) {
        let symbol = &self.module.functions[function.id].symbol;
        let coroutine = self.module.links.frames.get(&function.id).map(|frame| frame.coroutine);
        let source = self.module.links.functions[function.id].or(coroutine);
        let entry = match source.map(|id| (id, self.program[id].owner)) {
            None => self.at_top(gimli::DW_TAG_subprogram, &symbol.mangled),
            Some((id, Owner::Class(class))) => {
                let declaration = self.declare_method(id, class);
                let entry = self.at_top(gimli::DW_TAG_subprogram, "");
                self.link(entry, gimli::DW_AT_specification, declaration);
                entry
            }
            Some((id, owner)) => {
                let scope = self.scope(owner);
                let entry = self.add(scope, gimli::DW_TAG_subprogram, &self.function_name(id));
                self.set_type(entry, self.program.signature(id).result);
                self.set_position(entry, symbol.span);
                entry
            }
        };
        self.set_linkage(entry, symbol);
        self.set(entry, gimli::DW_AT_low_pc, AttributeValue::Address(function.address));
        self.set_number(entry, gimli::DW_AT_high_pc, function.size);
        let mut frame_base = Expression::new();
        frame_base.op_breg(X86_64::RBP, 0);
        self.set(entry, gimli::DW_AT_frame_base, AttributeValue::Exprloc(frame_base));

        if let Some(id) = source {
            self.scopes.insert(Owner::Function(id), entry);
            self.add_locals(entry, function, id);
        }
    }

    fn set_linkage(&mut self, entry: UnitEntryId, symbol: &ir::Symbol) {
        if symbol.mangled.starts_with("_Z") {
            self.set_text(entry, gimli::DW_AT_linkage_name, &symbol.mangled);
        }
        if symbol.linkage != Linkage::Internal {
            self.set_flag(entry, gimli::DW_AT_external);
        }
    }

    fn add_locals(&mut self, entry: UnitEntryId, function: &Placed, source: cpp::FunctionId) {
        let Some(body) = &self.module.functions[function.id].body else { return };
        let homes: FxHashMap<LocalId, &Home> = function.map.homes.iter().map(|home| (home.local, home)).collect();
        let this = body.parameters.iter().find(|&&parameter| body.locals[parameter].name == "this");
        if let (Some(local), Some(class)) = (this, self.program[source].this_class()) {
            let this = self.add_this(entry, "this", source, class);
            self.link(entry, gimli::DW_AT_object_pointer, this);
            homes.get(local).iter().for_each(|home| self.set_home(this, home, None, false));
        }
        let frame = self.module.links.frames.get(&function.id);
        let frame = frame.and_then(|frame| Some((frame, *homes.get(body.parameters.first()?)?)));
        if let Some((frame, pointer)) = frame {
            self.add_frame_parameters(entry, frame, pointer);
        }

        let blocks = self.add_blocks(entry, function);
        for &(local, id) in &self.module.links.locals[function.id] {
            let (variable, home) = (&self.program[id], homes.get(&local));
            let name = self.program.names.text(variable.name);
            let described = match variable.storage {
                cpp::Storage::Parameter => self.add(entry, gimli::DW_TAG_formal_parameter, name),
                // An added `begin` or `end` would hide the user's own.
                _ if name.is_empty() || variable.is(cpp::VariableProperties::UNWRITTEN) => continue,
                _ => self.add(home.map_or(entry, |home| blocks[home.scope]), gimli::DW_TAG_variable, name),
            };
            self.set_type(described, variable.ty);
            self.set_position(described, variable.span);
            // A named result, or a class argument that is passed by address.
            let types = &self.program.types;
            let is_indirect = (types.class(variable.ty).is_some() || types.element(variable.ty).is_some())
                && !self.module.types.is_aggregate(body.locals[local].ty);
            match frame.and_then(|(frame, pointer)| Some((pointer, *frame.locals.get(&local)?))) {
                Some((pointer, offset)) => self.set_home(described, pointer, Some(offset), is_indirect),
                None => home.iter().for_each(|home| self.set_home(described, home, None, is_indirect)),
            }
        }
    }

    fn add_frame_parameters(&mut self, entry: UnitEntryId, frame: &ir::FrameLinks, pointer: &Home) {
        if let (Some(offset), Some(class)) = (frame.this, self.program[frame.coroutine].this_class()) {
            let this = self.add_this(entry, "this", frame.coroutine, class);
            self.link(entry, gimli::DW_AT_object_pointer, this);
            self.set_home(this, pointer, Some(offset), false);
        }
        for &(id, offset) in &frame.parameters {
            let variable = &self.program[id];
            let described = self.add(entry, gimli::DW_TAG_formal_parameter, self.program.names.text(variable.name));
            self.set_type(described, variable.ty);
            self.set_position(described, variable.span);
            self.set_home(described, pointer, Some(offset), false);
        }
    }

    /// Returns the entry for each scope of the source map.
    fn add_blocks(&mut self, entry: UnitEntryId, function: &Placed) -> Vec<UnitEntryId> {
        let mut blocks = vec![entry];
        for (scope, extents) in extents_of_scopes(function.map).into_iter().enumerate().skip(1) {
            let block = self.add(blocks[function.map.parents[scope]], gimli::DW_TAG_lexical_block, "");
            let range = |(start, end): (u32, u32)| Range::StartLength {
                begin: match function.address {
                    Address::Symbol { symbol, addend } => Address::Symbol { symbol, addend: addend + i64::from(start) },
                    Address::Constant(address) => Address::Constant(address + u64::from(start)),
                },
                length: (end - start).into(),
            };
            let ranges = self.dwarf.unit.ranges.add(RangeList(extents.into_iter().map(range).collect()));
            self.set(block, gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
            blocks.push(block);
        }
        blocks
    }

    /// With an offset `in_frame`, the home is that of the pointer to a coroutine's frame.
    fn set_home(&mut self, entry: UnitEntryId, home: &Home, in_frame: Option<u64>, is_indirect: bool) {
        let mut location = Expression::new();
        location.op_fbreg(home.offset);
        if let Some(align) = home.round_down_to {
            location.op_consts(-(align as i64));
            location.op(gimli::DW_OP_and);
        }
        if let Some(offset) = in_frame {
            location.op_deref();
            location.op_plus_uconst(offset);
        }
        if is_indirect {
            location.op_deref();
        }
        self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(location));
    }

    pub(super) fn define_global(&mut self, global: GlobalId, address: Address) {
        let Some(id) = self.module.links.globals[global] else { return };
        let variable = &self.program[id];
        let scope = self.scope(variable.owner);
        // A static member is shown after the others.
        self.fill_classes();
        let is_member = matches!(variable.owner, Owner::Class(_));
        let tag = if is_member { gimli::DW_TAG_member } else { gimli::DW_TAG_variable };
        let mut entry = self.add(scope, tag, self.program.names.text(variable.name));
        self.set_type(entry, variable.ty);
        self.set_position(entry, variable.span);
        if is_member {
            let declaration = std::mem::replace(&mut entry, self.at_top(gimli::DW_TAG_variable, ""));
            self.set_flag(declaration, gimli::DW_AT_declaration);
            self.set_access(declaration, variable.access);
            self.set_linkage(declaration, &self.module.globals[global].symbol);
            self.link(entry, gimli::DW_AT_specification, declaration);
        } else if !matches!(variable.owner, Owner::Function(_)) {
            self.set_linkage(entry, &self.module.globals[global].symbol);
        }
        // A debugger finds a thread's variable through its symbol.
        if self.module.globals[global].thread_local {
            return self.set_flag(entry, gimli::DW_AT_declaration);
        }
        let mut location = Expression::new();
        location.op_addr(address);
        self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(location));
    }
}

/// The code of each scope and of those within it. What has no position belongs to the code before it.
fn extents_of_scopes(map: &SourceMap) -> Vec<Vec<(u32, u32)>> {
    let mut extents = vec![Vec::new(); map.parents.len()];
    let ends = map.code.iter().skip(1).map(|part| part.start).chain([map.end]);
    for (part, end) in map.code.iter().zip(ends).filter(|(part, end)| part.start < *end) {
        let enclosing = std::iter::successors(Some(part.scope), |&scope: &ScopeId| Some(map.parents[scope]));
        for scope in enclosing.take_while(|&scope| scope != 0) {
            match extents[scope].last_mut() {
                Some((_, last)) if *last == part.start => *last = end,
                _ => extents[scope].push((part.start, end)),
            }
        }
    }
    extents
}
