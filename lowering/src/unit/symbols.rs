//! What attributes and pragmas make of a symbol: its name, its binding, its section and its other names.

use glassc_frontend::program::{
    self as cpp, Addressed, AliasKind, FunctionName, FunctionProperties, Marks, VariableProperties,
};
use glassc_frontend::visibility;
use rustc_hash::FxHashMap;

use super::{Datum, Item, Routine, Unit};
use crate::ir::{Alias, Linkage, Origin, Span, Symbol, Visibility};
use crate::mangle::{self, Mangled, Variant};

impl Unit<'_> {
    pub(super) fn symbol(&self, mangled: String, linkage: Linkage, span: Span) -> Symbol {
        let requests = &self.program.sources.requests;
        let is_weak = requests.weak.contains(&mangled);
        let linkage = match linkage {
            Linkage::Import if is_weak => Linkage::WeakImport,
            Linkage::Export if is_weak => Linkage::Weak,
            _ => linkage,
        };
        let mangled = requests.renamed.get(&mangled).cloned().unwrap_or(mangled);
        Symbol::new(mangled, linkage, self.origin(span), span)
    }

    /// The symbol through which the unit uses a function or a variable. A weak alias and an `ifunc` keep their own,
    /// since the linker or the loader chooses what stands behind it.
    pub(super) fn marked(&self, symbol: Symbol, marks: Marks) -> Symbol {
        let text = |name| self.program.names.text(name).to_owned();
        match marks.alias.map(|alias| (alias.kind, text(alias.target))) {
            Some((AliasKind::WeakReference, mangled)) => Symbol { mangled, linkage: Linkage::WeakImport, ..symbol },
            Some((AliasKind::Definition, mangled)) if symbol.linkage == Linkage::Import => Symbol {
                mangled: self.alias_targets.get(&mangled).map_or(mangled, |target| target.symbol(self.program)),
                ..symbol
            },
            Some(_) => Symbol { linkage: Linkage::Import, ..symbol },
            None => {
                let is_kept = (symbol.is_kept || marks.section.is_some()) && symbol.linkage.is_emitted();
                Symbol { section: marks.section.map(text), is_kept, ..symbol }
            }
        }
    }

    /// Notes what each of the user's symbols was mangled from, so that a view can take it apart.
    pub(super) fn link_symbols(&mut self) {
        let link = |symbol: &mut Symbol, mangled: Option<Mangled>| {
            symbol.mangled_from = mangled.filter(|_| symbol.origin == Origin::User).map(Box::new);
        };
        for (id, &routine) in &self.routines {
            let mangled = match routine {
                Routine::Declared(function, variant) => Some(Mangled::Function(function, variant)),
                Routine::Coroutine(function, _) => Some(Mangled::Function(function, Variant::Complete)),
                Routine::Thunk(thunk) => Some(Mangled::Thunk(thunk)),
                _ => None,
            };
            link(&mut self.module.functions[id].symbol, mangled);
        }
        for (id, &datum) in &self.data {
            let mangled = match datum {
                Datum::Variable(variable) if !self.program[variable].is_automatic() => {
                    Some(Mangled::Variable(variable))
                }
                Datum::Guard(variable) => Some(Mangled::Guard(variable)),
                Datum::Vtt(class) => Some(Mangled::Vtt(class)),
                Datum::TypeInfo(subject) => Some(Mangled::TypeInfo(subject)),
                Datum::TypeName(subject) => Some(Mangled::TypeName(subject)),
                Datum::Vtable(class) => Some(Mangled::Vtable(class)),
                _ => self.group_of(datum).map(Mangled::group),
            };
            link(&mut self.module.globals[id].symbol, mangled);
        }
    }

    /// Adds each alias to the definition that it names. An alias of nothing stays undefined, for the linker to report.
    pub(super) fn declare_aliases(&mut self) {
        let mut aliases = self.written_aliases();
        let weak = |name: &String| Alias {
            mangled: name.clone(),
            linkage: Linkage::Weak,
            visibility: Visibility::Exported,
            is_indirect: false,
        };
        let by_pragma = &self.program.sources.requests.weak_aliases;
        aliases.extend(by_pragma.iter().map(|(name, target)| (weak(name), target.clone())));
        if aliases.is_empty() {
            return;
        }
        aliases.sort_by(|one, other| one.0.mangled.cmp(&other.0.mangled));
        self.alias_targets = self.definitions_by_symbol();
        for (alias, target) in aliases {
            let (item, symbol) = match self.alias_targets.get(&target) {
                Some(&Defined::Function(function)) => {
                    let id = self.function(function, Variant::Complete);
                    (Item::Function(id), &mut self.module.functions[id].symbol)
                }
                Some(&Defined::Variable(variable)) => {
                    let id = self.global(Datum::Variable(variable));
                    (Item::Global(id), &mut self.module.globals[id].symbol)
                }
                None => continue,
            };
            symbol.aliases.push(alias);
            symbol.is_kept = true;
            self.module.roots.push(item);
        }
    }

    /// Those that attributes ask for, each with its target's symbol.
    fn written_aliases(&self) -> Vec<(Alias, String)> {
        let (program, defaults) = (self.program, self.options.visibility);
        let written = |(&entity, marks): (&Addressed, &Marks)| {
            let cpp::Alias { kind, target } = marks.alias.filter(|alias| alias.kind != AliasKind::WeakReference)?;
            let (mangled, own, is_weak, visibility) = match entity {
                Addressed::Function(id) => (
                    mangle::function(program, id, Variant::Complete),
                    glassc_frontend::linkage::of_function(program, id),
                    program[id].is(FunctionProperties::WEAK),
                    visibility::of_function(program, defaults, id),
                ),
                Addressed::Variable(id) => (
                    mangle::variable(program, id),
                    glassc_frontend::linkage::of_variable(program, id),
                    false,
                    visibility::of_variable(program, defaults, id),
                ),
                Addressed::Field(_) => return None,
            };
            let linkage = if is_weak { Linkage::Weak } else { super::globals::definition_linkage(own) };
            let alias = Alias { mangled, linkage, visibility, is_indirect: kind == AliasKind::Resolver };
            Some((alias, program.names.text(target).to_owned()))
        };
        program.marked.iter().filter_map(written).collect()
    }

    /// g++ does not mangle a `static` name inside `extern "C"`, so one that no symbol has is taken for such a name.
    fn definitions_by_symbol(&self) -> FxHashMap<String, Defined> {
        let program = self.program;
        let functions = || program.functions.iter().filter(|(_, it)| it.body.is_some() && it.span.is_users());
        let statics = functions().filter_map(|(id, function)| match function.name {
            FunctionName::Identifier(name) if function.is(FunctionProperties::STATIC) && function.class().is_none() => {
                Some((name, Defined::Function(id)))
            }
            _ => None,
        });
        let variables = program.globals.iter().filter(|&&id| program[id].is(VariableProperties::INTERNAL));
        let statics = statics.chain(variables.map(|&id| (program[id].name, Defined::Variable(id))));
        let all = functions()
            .map(|(id, _)| Defined::Function(id))
            .chain(program.globals.iter().copied().map(Defined::Variable));
        let by_name = statics.map(|(name, defined)| (program.names.text(name).to_owned(), defined));
        by_name.chain(all.map(|defined| (defined.symbol(program), defined))).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Defined {
    Function(cpp::FunctionId),
    Variable(cpp::VariableId),
}

impl Defined {
    fn symbol(self, program: &cpp::Program) -> String {
        match self {
            Defined::Function(id) => mangle::function(program, id, Variant::Complete),
            Defined::Variable(id) => mangle::variable(program, id),
        }
    }
}
