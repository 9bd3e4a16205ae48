//! Checks that nodes make trees, and orders them. Nothing here recurses, so a tree may be of any depth.

/// How many nodes of a cycle are named.
const NAMED: usize = 8;

pub(super) enum Flaw {
    /// From a node round to itself.
    Cycle(Vec<usize>),
    SecondParent {
        child: usize,
        first: usize,
    },
}

pub(super) struct Forest {
    pub parents: Vec<Option<usize>>,
    /// Each node is followed at once by all of its descendants.
    pub order: Vec<usize>,
}

pub(super) fn forest(children: &[Vec<usize>]) -> Result<Forest, Flaw> {
    // A cycle that hangs from a root also gives a node two parents, and is the more telling of the two faults.
    if let Some(cycle) = cycle(children) {
        return Err(Flaw::Cycle(cycle));
    }
    let mut parents = vec![None; children.len()];
    for (parent, children) in children.iter().enumerate() {
        for &child in children {
            if let Some(first) = parents[child].replace(parent) {
                return Err(Flaw::SecondParent { child, first });
            }
        }
    }
    let mut order = Vec::new();
    let mut waiting = Vec::from_iter((0..children.len()).rev().filter(|&node| parents[node].is_none()));
    while let Some(node) = waiting.pop() {
        order.push(node);
        waiting.extend(children[node].iter().rev());
    }
    Ok(Forest { parents, order })
}

fn cycle(children: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut unvisited = Vec::from_iter(children.iter().map(|children| children.iter()));
    let mut is_on_path = vec![false; children.len()];
    for start in 0..children.len() {
        let mut path = vec![start];
        while let Some(&node) = path.last() {
            is_on_path[node] = true;
            match unvisited[node].next() {
                Some(&child) if is_on_path[child] => {
                    return Some(path.into_iter().skip_while(|&it| it != child).chain([child]).take(NAMED).collect());
                }
                Some(&child) => path.push(child),
                None => {
                    is_on_path[node] = false;
                    path.pop();
                }
            }
        }
    }
    None
}
