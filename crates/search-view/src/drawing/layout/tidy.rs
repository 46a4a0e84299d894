//! The tidy placement of a forest along its levels, after Reingold and Tilford: subtrees are packed
//! as closely as their outlines allow, and each parent is centred over its children.

/// The extent of a subtree on each of its levels, from its root down.
type Outline = Vec<(f64, f64)>;

/// Each node's centre along its level. A parent must come before its children.
pub(super) fn place(parents: &[Option<usize>], breadths: &[f64], gap: f64) -> Vec<f64> {
    let mut children = vec![Vec::new(); parents.len()];
    let mut roots = Vec::new();
    for (node, parent) in parents.iter().enumerate() {
        parent.map_or(&mut roots, |parent| &mut children[parent]).push(node);
    }

    let mut outlines = vec![Outline::new(); parents.len()];
    let mut centres = vec![0.0; parents.len()];
    for node in (0..parents.len()).rev() {
        let mut outline = pack(&children[node], &mut outlines, &mut centres, gap);
        outline.insert(0, (-breadths[node] / 2.0, breadths[node] / 2.0));
        outlines[node] = outline;
    }
    pack(&roots, &mut outlines, &mut centres, gap);

    // So far each centre is relative to the parent's.
    for (node, parent) in parents.iter().enumerate() {
        centres[node] += parent.map_or(0.0, |parent| centres[parent]);
    }
    centres
}

/// Places `siblings` side by side around 0, and gives their joint outline.
fn pack(siblings: &[usize], outlines: &mut [Outline], centres: &mut [f64], gap: f64) -> Outline {
    let mut joint = Outline::new();
    let mut offset = 0.0;
    for &sibling in siblings {
        let outline = std::mem::take(&mut outlines[sibling]);
        let needed = joint.iter().zip(&outline).map(|(before, own)| before.1 + gap - own.0);
        offset = needed.fold(0.0, f64::max);
        centres[sibling] = offset;
        for (level, (left, right)) in outline.into_iter().enumerate() {
            match joint.get_mut(level) {
                Some(extent) => extent.1 = right + offset,
                None => joint.push((left + offset, right + offset)),
            }
        }
    }
    let middle = offset / 2.0;
    for &sibling in siblings {
        centres[sibling] -= middle;
    }
    joint.into_iter().map(|(left, right)| (left - middle, right - middle)).collect()
}

/// Each node's distance from its root. A parent must come before its children.
pub(super) fn depths(parents: &[Option<usize>]) -> Vec<usize> {
    let mut depths = Vec::with_capacity(parents.len());
    for parent in parents {
        depths.push(parent.map_or(0, |parent| depths[parent] + 1));
    }
    depths
}
