//! How a function uses its locals: which need an address, and which are just a name for one value.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::{
    Block, Body, Callee, Expr, ExprKind, Function, FunctionId, Intrinsic, LabelId, LocalId, PadId, Place, PlaceKind,
    Stmt, StmtKind, Unwind, Visitor,
};

#[derive(Default)]
pub struct Usage {
    pub locals: SecondaryMap<LocalId, LocalUsage>,
    /// Or another function that returns twice.
    pub calls_setjmp: bool,
    pub calls_alloca: bool,
    pub statement_count: usize,
    /// Of the deepest nest of loops.
    pub loop_depth: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LocalUsage {
    /// Of the local, or of a part of it.
    pub is_address_taken: bool,
    /// A parameter, or a local whose every use is reached through one statement that sets all of it, and stands after
    /// that statement in its block.
    pub is_initialized_first: bool,
    /// Initialised first, and never assigned again.
    pub is_set_once: bool,
    /// How often it, or a part of it, is given a value.
    pub definitions: u32,
    /// How often it is named, apart from the statement that first sets it.
    pub mentions: u32,
}

impl LocalUsage {
    pub fn is_named(self) -> bool {
        self.definitions > 0 || self.mentions > 0
    }
}

impl Usage {
    pub fn of(body: &Body, functions: &PrimaryMap<FunctionId, Function>) -> Self {
        let locals = SecondaryMap::with_capacity(body.locals.len());
        let mut scan = Scan {
            functions,
            usage: Usage { locals, ..Usage::default() },
            statements: Vec::new(),
            current: 0,
            link: 0,
            switch: 0,
            open_loops: 0,
            declarations: Vec::new(),
            uses: SecondaryMap::with_capacity(body.locals.len()),
            gotos: SecondaryMap::new(),
            throws: SecondaryMap::new(),
        };
        body.parameters.iter().for_each(|&parameter| scan.usage.locals[parameter].definitions = 1);
        scan.block(&body.block);
        scan.finish(&body.parameters)
    }
}

/// The first and the last of a set of statements, which are numbered in the order of the text.
#[derive(Clone, Copy)]
struct Extent {
    first: usize,
    last: usize,
}

impl Default for Extent {
    fn default() -> Self {
        Self { first: usize::MAX, last: 0 }
    }
}

impl Extent {
    fn at(position: usize) -> Self {
        Self { first: position, last: position }
    }

    fn include(&mut self, other: Self) {
        *self = Self { first: self.first.min(other.first), last: self.last.max(other.last) };
    }
}

struct Statement {
    /// The statement before it in its block, or else the one that holds the block.
    link: usize,
    entry: Entry,
}

/// How control can get to a statement other than from the one before.
enum Entry {
    None,
    Label(LabelId),
    Pad(PadId),
    Case { switch: usize },
}

struct Declaration {
    local: LocalId,
    position: usize,
    /// The last statement of its block, once that is known.
    scope_end: Option<usize>,
}

struct Scan<'a> {
    functions: &'a PrimaryMap<FunctionId, Function>,
    usage: Usage,
    statements: Vec<Statement>,
    current: usize,
    link: usize,
    switch: usize,
    open_loops: usize,
    declarations: Vec<Declaration>,
    uses: SecondaryMap<LocalId, Extent>,
    gotos: SecondaryMap<LabelId, Extent>,
    throws: SecondaryMap<PadId, Extent>,
}

impl Scan<'_> {
    fn finish(mut self, parameters: &[LocalId]) -> Usage {
        // For each statement, where the jumps come from that land in it or in the rest of its block.
        let mut sources = vec![Extent::default(); self.statements.len()];
        for (position, statement) in self.statements.iter().enumerate().rev() {
            sources[position].include(match statement.entry {
                Entry::None => Extent::default(),
                Entry::Label(label) => self.gotos[label],
                Entry::Pad(pad) => self.throws[pad],
                Entry::Case { switch } => Extent::at(switch),
            });
            let from_here_on = sources[position];
            sources[statement.link].include(from_here_on);
        }
        for Declaration { local, position, scope_end } in self.declarations {
            let mut extent = sources[position];
            extent.include(self.uses[local]);
            let is_contained = position < extent.first && Some(extent.last) <= scope_end;
            self.usage.locals[local].is_initialized_first = is_contained;
        }
        parameters.iter().for_each(|&parameter| self.usage.locals[parameter].is_initialized_first = true);
        for usage in self.usage.locals.values_mut() {
            usage.is_set_once = usage.is_initialized_first && usage.definitions == 1;
        }
        Usage { statement_count: self.statements.len(), ..self.usage }
    }

    fn unwind(&mut self, unwind: Unwind) {
        if let Unwind::To(pad) = unwind {
            self.throws[pad].include(Extent::at(self.current));
        }
    }

    fn assign(&mut self, place: &Place) {
        if let Some(local) = place.root_local() {
            self.usage.locals[local].definitions += 1;
        }
    }
}

/// The local that a statement sets as a whole, and the value.
fn initialization(stmt: &Stmt) -> Option<(LocalId, &Expr)> {
    match &stmt.kind {
        StmtKind::Declare(local, Some(value)) => Some((*local, value)),
        StmtKind::Expr(Expr { kind: ExprKind::Assign(place, value), .. }) => match place.kind {
            PlaceKind::Local(local) => Some((local, value)),
            _ => None,
        },
        _ => None,
    }
}

impl Visitor for Scan<'_> {
    fn block(&mut self, block: &Block) {
        let owner = self.current;
        let mut own_declarations = smallvec::SmallVec::<[usize; 8]>::new();
        self.link = owner;
        for stmt in block {
            let position = self.statements.len();
            match initialization(stmt) {
                Some((local, value)) if self.usage.locals[local].definitions == 0 => {
                    own_declarations.push(self.declarations.len());
                    self.declarations.push(Declaration { local, position, scope_end: None });
                    self.usage.locals[local].definitions = 1;
                    self.current = position;
                    self.statements.push(Statement { link: self.link, entry: Entry::None });
                    self.expr(value);
                }
                _ => self.stmt(stmt),
            }
            self.link = position;
        }
        for index in own_declarations {
            self.declarations[index].scope_end = Some(self.statements.len() - 1);
        }
        self.current = owner;
    }

    fn stmt(&mut self, stmt: &Stmt) {
        self.current = self.statements.len();
        let outer = (self.switch, self.open_loops);
        let mut entry = Entry::None;
        match &stmt.kind {
            StmtKind::Declare(local, Some(_)) => {
                self.usage.locals[*local].definitions += 1;
                self.uses[*local].include(Extent::at(self.current));
            }
            StmtKind::Goto(label) => self.gotos[*label].include(Extent::at(self.current)),
            StmtKind::Label(label) => entry = Entry::Label(*label),
            StmtKind::Loop(_) => {
                self.open_loops += 1;
                self.usage.loop_depth = self.usage.loop_depth.max(self.open_loops);
            }
            StmtKind::Switch { .. } => self.switch = self.current,
            StmtKind::Case { .. } | StmtKind::Default => entry = Entry::Case { switch: self.switch },
            StmtKind::Cleanup(cleanup) => {
                entry = Entry::Pad(cleanup.pad);
                self.unwind(cleanup.then);
            }
            StmtKind::Try(attempt) => {
                entry = Entry::Pad(attempt.pad);
                self.unwind(attempt.then);
                self.usage.locals[attempt.exception].definitions += 1;
            }
            _ => {}
        }
        self.statements.push(Statement { link: self.link, entry });
        stmt.walk(self);
        (self.switch, self.open_loops) = outer;
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign(place, _) => self.assign(place),
            ExprKind::Update(update) => self.assign(&update.place),
            ExprKind::Address(place) => {
                if let Some(local) = place.root_local() {
                    self.usage.locals[local].is_address_taken = true;
                }
            }
            ExprKind::Call(call) => {
                self.unwind(call.unwind);
                self.usage.calls_setjmp |=
                    matches!(call.callee, Callee::Direct(id) if self.functions[id].returns_twice);
            }
            ExprKind::Intrinsic(Intrinsic::Alloca | Intrinsic::StackMark, _) => self.usage.calls_alloca = true,
            _ => {}
        }
        expr.walk(self);
    }

    fn place(&mut self, place: &Place) {
        if let PlaceKind::Local(local) = place.kind {
            self.usage.locals[local].mentions += 1;
            self.uses[local].include(Extent::at(self.current));
        }
        place.walk(self);
    }
}
