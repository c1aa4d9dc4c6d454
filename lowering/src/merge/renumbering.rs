//! Gives one module's functions and globals the ids of the merged module.

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use crate::ir::{
    Body, Callee, Data, Expr, ExprKind, Function, FunctionId, Global, GlobalId, GlobalRole, Intrinsic, Item, Place,
    PlaceKind, RecordId, Stmt, StmtKind, Target, Type, TypeId, Types, VisitorMut,
};

#[derive(Default)]
pub(super) struct Renumbering {
    pub records: FxHashMap<RecordId, RecordId>,
    pub types: FxHashMap<TypeId, TypeId>,
    /// By the old type of a record, the new index of each field, where that may differ.
    pub fields: FxHashMap<TypeId, Vec<u32>>,
    pub items: FxHashMap<Item, Item>,
    pub first_assembly: u32,
}

impl Renumbering {
    pub fn function(&mut self, declared: &Function, mut body: Option<Body>) -> Function {
        if let Some(body) = &mut body {
            body.locals.values_mut().for_each(|local| self.ty(&mut local.ty));
            self.block(&mut body.block);
        }
        Function { ty: self.types[&declared.ty], body, ..declared.clone() }
    }

    pub fn global(&self, old: &Global, types: &Types) -> Global {
        let mut global = Global { ty: self.types[&old.ty], ..old.clone() };
        global.data.iter_mut().for_each(|data| self.data(data, old.ty, types));
        match &mut global.role {
            GlobalRole::Vtable(class) | GlobalRole::Vtt(class) | GlobalRole::TypeInfo(Some(class)) => {
                self.record(class)
            }
            GlobalRole::ConstructionVtable { complete, base } => {
                [complete, base].into_iter().for_each(|it| self.record(it))
            }
            GlobalRole::Variable | GlobalRole::Guard | GlobalRole::TypeInfo(None) | GlobalRole::TypeName => {}
        }
        global
    }

    pub fn function_id(&self, id: FunctionId) -> FunctionId {
        let Item::Function(place) = self.items[&Item::Function(id)] else { unreachable!("a function stays one") };
        place
    }

    pub fn global_id(&self, id: GlobalId) -> GlobalId {
        let Item::Global(place) = self.items[&Item::Global(id)] else { unreachable!("a global stays one") };
        place
    }

    fn ty(&self, ty: &mut TypeId) {
        *ty = self.types[ty];
    }

    fn record(&self, record: &mut RecordId) {
        *record = self.records[record];
    }

    /// The new index of a field or an element.
    fn index(&self, whole: TypeId, index: u64) -> u64 {
        self.fields.get(&whole).map_or(index, |indices| indices[index as usize].into())
    }

    fn data(&self, data: &mut Data, ty: TypeId, types: &Types) {
        match data {
            Data::Address { target: Target::Function(id), .. } => *id = self.function_id(*id),
            Data::Address { target: Target::Global(id), .. } => *id = self.global_id(*id),
            Data::Aggregate(parts) => {
                for (index, part) in parts {
                    self.data(part, types.element(ty).unwrap_or_else(|| types.field(ty, *index as u32).ty), types);
                    *index = self.index(ty, *index);
                }
            }
            _ => {}
        }
    }
}

impl VisitorMut for Renumbering {
    fn stmt(&mut self, stmt: &mut Stmt) {
        stmt.reasons.iter_mut().filter_map(|reason| reason.record_mut()).for_each(|record| self.record(record));
        if let StmtKind::Try(attempt) = &mut stmt.kind {
            attempt.handlers.iter_mut().flat_map(|it| &mut it.type_info).for_each(|id| *id = self.global_id(*id));
        }
        stmt.walk_mut(self);
    }

    fn expr(&mut self, expr: &mut Expr) {
        let old = expr.ty;
        self.ty(&mut expr.ty);
        match &mut expr.kind {
            ExprKind::Aggregate(parts) => parts.iter_mut().for_each(|(index, _)| *index = self.index(old, *index)),
            ExprKind::Function(id) => *id = self.function_id(*id),
            ExprKind::Update(update) => self.ty(&mut update.operation_type),
            ExprKind::Intrinsic(Intrinsic::Assembly(index), _) => *index += self.first_assembly,
            ExprKind::Call(call) => {
                self.ty(&mut call.signature);
                match &mut call.callee {
                    Callee::Direct(id) => *id = self.function_id(*id),
                    Callee::Virtual { class, .. } => self.record(class),
                    Callee::Indirect(_) => {}
                }
            }
            _ => {}
        }
        expr.walk_mut(self);
    }

    fn place(&mut self, place: &mut Place) {
        self.ty(&mut place.ty);
        match &mut place.kind {
            PlaceKind::Global(id) => *id = self.global_id(*id),
            PlaceKind::Field(whole, index) => *index = self.index(whole.ty, (*index).into()) as u32,
            PlaceKind::Local(_) | PlaceKind::Deref(_) | PlaceKind::Index(..) => {}
        }
        place.walk_mut(self);
    }
}

/// Where a source knows a global as another record than the one that was kept, it reaches it through a cast.
pub(super) struct Retyping<'a> {
    pub types: &'a mut Types,
    pub global_types: PrimaryMap<GlobalId, TypeId>,
}

impl VisitorMut for Retyping<'_> {
    fn place(&mut self, place: &mut Place) {
        let PlaceKind::Global(id) = place.kind else { return place.walk_mut(self) };
        let kept = self.global_types[id];
        let differs = match (&self.types[kept], &self.types[place.ty]) {
            (Type::Array { element: one, .. }, Type::Array { element: other, .. }) => one != other,
            _ => kept != place.ty,
        };
        if differs {
            let address =
                Expr::new(ExprKind::Address(Place::new(place.kind.clone(), kept)), self.types.pointer_to(kept));
            place.kind = PlaceKind::Deref(Box::new(address.cast(self.types.pointer_to(place.ty))));
        }
    }
}
