//! The five regular solids, and how each is cut open.

/// A regular solid.
pub(crate) struct Solid {
    /// The length of an edge in millimetres, at which two nets fit on a sheet of A4 or Letter.
    pub usual_edge: u32,
    /// Each face as its corners, anticlockwise from outside. Its first two corners are the hinge that joins it
    /// to an earlier face in the net.
    faces: &'static str,
    /// The direction in degrees of the first face's first edge, which makes the net lie level.
    pub(super) heading: f64,
    /// The faces that take the lower and higher number of each pair in turn. They lie opposite each other, except
    /// on the tetrahedron, and are chosen to spread the high numbers around the die.
    pub seats: &'static [usize],
}

const SOLIDS: [Solid; 5] = [
    Solid { usual_edge: 45, faces: "abc bad cbd acd", heading: 180.0, seats: &[0, 1, 2, 3] },
    Solid { usual_edge: 25, faces: "abcd baef cbfg dcgh adhe gfeh", heading: 0.0, seats: &[0, 5, 1, 3, 2, 4] },
    Solid {
        usual_edge: 32,
        faces: "abc cbd cde edf efa afb cea fdb",
        heading: -60.0,
        seats: &[3, 0, 1, 4, 6, 7, 5, 2],
    },
    Solid {
        usual_edge: 20,
        faces: "abcde bafgh cbhij dcjkl edlmn aenof gfopq qprst rponm srmlk tskji qtihg",
        heading: 108.0,
        seats: &[1, 9, 10, 5, 8, 2, 4, 11, 3, 6, 7, 0],
    },
    Solid {
        usual_edge: 28,
        faces: "abc cbd cde edf efg gfh ghi ihj ija ajb ack dbl cek fdl egk hfl gik jhl iak bjl",
        heading: -60.0,
        seats: &[16, 11, 10, 15, 13, 18, 3, 8, 7, 2, 19, 14, 17, 12, 1, 6, 0, 5, 4, 9],
    },
];

impl Solid {
    pub(crate) fn with_sides(sides: u32) -> Option<&'static Self> {
        SOLIDS.iter().find(|solid| solid.seats.len() == sides as usize)
    }

    pub(crate) fn has_opposite_faces(&self) -> bool {
        self.seats.len() > 4
    }

    /// Each face as its edges, and each edge as the corners that it runs from and to.
    pub(super) fn edges(&self) -> Vec<Vec<(u8, u8)>> {
        let edges = |face: &str| face.bytes().zip(face.bytes().cycle().skip(1)).collect();
        self.faces.split(' ').map(edges).collect()
    }
}
