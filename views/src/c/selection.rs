//! Chooses what is printed: the user's code or what was asked for by name, and whatever that needs.

use glassc_lowering::ir::{
    Callee, Data, Expr, ExprKind, GlobalRole, Item, Module, Origin, Place, PlaceKind, RecordId, Stmt, StmtKind, Symbol,
    Target, Type, TypeId, Visitor,
};
use rustc_hash::FxHashSet;

use super::Options;
use crate::nearest::{UnknownName, answers_to};

#[derive(Default)]
pub struct Selection {
    /// The user's first, in the order of the source.
    pub defined: Vec<Item>,
    /// What the definitions refer to besides.
    pub imported: Vec<Item>,
    /// Every record that is mentioned, even if only through a pointer.
    pub records: Vec<RecordId>,
    /// The names that were asked for in vain.
    unknown: Vec<String>,
}

impl Selection {
    pub fn new(module: &Module, options: &Options) -> Self {
        let mut collector = Collector {
            module,
            options,
            selection: Self::default(),
            seen_items: FxHashSet::default(),
            seen_types: FxHashSet::default(),
            seen_records: FxHashSet::default(),
        };
        if options.only.is_empty() {
            collector.add_roots(|_, origin| origin == Origin::User);
            if options.full {
                module.roots.iter().for_each(|&root| collector.add(root, true));
            }
        }
        for name in &options.only {
            if !collector.add_roots(|names, _| names.iter().any(|known| answers_to(known, name))) {
                collector.selection.unknown.push(name.clone());
            }
        }
        let is_overview = !options.full && options.only.is_empty();
        if is_overview {
            collector.selection.drop_distractions(module);
        } else if !options.full {
            // A function's name brings its local classes, but not the type information that the library wants of them.
            collector.selection.defined.retain(|&item| {
                let Symbol { title, name, mangled, .. } = module.symbol(item);
                let is_named = |wanted: &String| title.ends_with(wanted) || wanted == name || wanted == mangled;
                !is_type_information(module, item) || options.only.iter().any(is_named)
            });
        }
        if options.full || is_overview {
            collector.add_dependencies();
        }
        let mut selection = collector.selection;
        if is_overview {
            let is_users = |item| module.symbol(item).origin == Origin::User && !is_type_information(module, item);
            selection.imported.retain(|&item| is_users(item));
        }
        for items in [&mut selection.defined, &mut selection.imported] {
            items.sort_by_key(|&item| {
                let symbol = module.symbol(item);
                (symbol.origin == Origin::Library, symbol.span.is_nowhere(), module.source_of(item), symbol.span.start)
            });
        }
        selection.records.sort_by_key(|&record| (module.links.record_sources[record], module.types[record].span.start));
        selection
    }

    pub fn check_names(&self, module: &Module) -> Result<(), UnknownName> {
        self.unknown.first().map_or(Ok(()), |name| Err(unknown(module, name)))
    }

    /// Leaves out what the library asks of every program, and type information that no function consults.
    fn drop_distractions(&mut self, module: &Module) {
        let is_type_information = |item| is_type_information(module, item);
        let functions = self.defined.iter().filter(|item| matches!(item, Item::Function(_)));
        let is_consulted = functions.flat_map(|&item| references(module, item, |_| {})).any(is_type_information);
        self.defined.retain(|&item| match item {
            Item::Function(id) if module.initializers.contains(&id) => {
                module.functions[id].body.iter().flat_map(|body| &body.block).any(|stmt| !stmt.span.is_system())
            }
            _ => is_consulted || !is_type_information(item),
        });
    }
}

fn is_type_information(module: &Module, item: Item) -> bool {
    matches!(item, Item::Global(id) if matches!(module.globals[id].role, GlobalRole::TypeInfo(_) | GlobalRole::TypeName))
}

fn unknown(module: &Module, name: &str) -> UnknownName {
    let symbols = module.items().map(|item| module.symbol(item)).filter(|symbol| symbol.origin == Origin::User);
    let records = module.types.records.values().filter(|record| record.origin == Origin::User);
    let titles =
        symbols.filter_map(|symbol| symbol.title.split('(').next()).chain(records.map(|record| &*record.title));
    UnknownName::new("function, variable or class", name, titles)
}

struct Collector<'a> {
    module: &'a Module,
    options: &'a Options,
    selection: Selection,
    seen_items: FxHashSet<Item>,
    seen_types: FxHashSet<TypeId>,
    seen_records: FxHashSet<RecordId>,
}

impl Collector<'_> {
    /// Adds the definitions whose names and origin pass the test, and tells whether there were any.
    fn add_roots(&mut self, is_wanted: impl Fn(&[&str], Origin) -> bool) -> bool {
        let mut found = false;
        for item in self.module.items() {
            let symbol = self.module.symbol(item);
            if symbol.linkage.is_emitted() && is_wanted(&[&symbol.title, &symbol.name, &symbol.mangled], symbol.origin)
            {
                self.add(item, true);
                found = true;
            }
        }
        for (id, record) in &self.module.types.records {
            if record.complete && is_wanted(&[&record.title, &record.name], record.origin) {
                self.add_record(id);
                found = true;
            }
        }
        found
    }

    fn add(&mut self, item: Item, is_shown: bool) {
        if self.seen_items.insert(item) {
            let is_defined = is_shown && self.module.symbol(item).linkage.is_emitted();
            if is_defined { &mut self.selection.defined } else { &mut self.selection.imported }.push(item);
        }
    }

    fn add_record(&mut self, record: RecordId) {
        if self.seen_records.insert(record) {
            self.selection.records.push(record);
        }
    }

    fn add_dependencies(&mut self) {
        let module = self.module;
        let mut next = 0;
        while let Some(&item) = self.selection.defined.get(next) {
            next += 1;
            for dependency in references(module, item, |ty| self.add_type(ty)) {
                self.add(dependency, self.options.full);
            }
        }
        for item in [self.selection.defined.clone(), self.selection.imported.clone()].concat() {
            self.add_type(match item {
                Item::Function(id) => module.functions[id].ty,
                Item::Global(id) => module.globals[id].ty,
            });
        }
        let mut next = 0;
        while let Some(record) = self.selection.records.get(next).map(|&record| &module.types[record]) {
            next += 1;
            if self.options.full || record.origin == Origin::User {
                record.fields.iter().for_each(|field| self.add_type(field.ty));
            }
        }
    }

    fn add_type(&mut self, ty: TypeId) {
        if !self.seen_types.insert(ty) {
            return;
        }
        match &self.module.types[ty] {
            Type::Void | Type::Bool | Type::Int(_) | Type::Float(_) | Type::Vector { .. } => {}
            Type::Pointer { pointee: inner, .. } | Type::Array { element: inner, .. } => self.add_type(*inner),
            Type::Record(record) => self.add_record(*record),
            Type::Function(signature) => {
                signature.parameters.iter().chain([&signature.result]).for_each(|&inner| self.add_type(inner));
            }
        }
    }
}

/// The functions and globals that a definition names. `see_type` is given the types in it.
pub fn references(module: &Module, item: Item, see_type: impl FnMut(TypeId)) -> Vec<Item> {
    let mut references = References { items: Vec::new(), see_type };
    match item {
        Item::Function(id) => {
            if let Some(body) = &module.functions[id].body {
                body.locals.values().for_each(|local| (references.see_type)(local.ty));
                references.block(&body.block);
            }
        }
        Item::Global(id) => module.globals[id].data.iter().for_each(|data| references.data(data)),
    }
    references.items
}

struct References<F> {
    items: Vec<Item>,
    see_type: F,
}

impl<F> References<F> {
    fn data(&mut self, data: &Data) {
        match data {
            Data::Address { target: Target::Function(id), .. } => self.items.push(Item::Function(*id)),
            Data::Address { target: Target::Global(id), .. } => self.items.push(Item::Global(*id)),
            Data::Aggregate(parts) => parts.iter().for_each(|(_, part)| self.data(part)),
            _ => {}
        }
    }
}

impl<F: FnMut(TypeId)> Visitor for References<F> {
    fn stmt(&mut self, stmt: &Stmt) {
        if let StmtKind::Try(attempt) = &stmt.kind {
            self.items.extend(attempt.handlers.iter().filter_map(|handler| handler.type_info).map(Item::Global));
        }
        stmt.walk(self);
    }

    fn expr(&mut self, expr: &Expr) {
        (self.see_type)(expr.ty);
        match &expr.kind {
            ExprKind::Function(id) => self.items.push(Item::Function(*id)),
            ExprKind::Call(call) => match call.callee {
                Callee::Direct(id) => self.items.push(Item::Function(id)),
                Callee::Indirect(_) | Callee::Virtual { .. } => (self.see_type)(call.signature),
            },
            _ => {}
        }
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        (self.see_type)(place.ty);
        if let PlaceKind::Global(id) = place.kind {
            self.items.push(Item::Global(id));
        }
        place.walk(self);
    }
}
