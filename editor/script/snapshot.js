// Saves all that some objects reach, and puts it back in place: objects keep their identity, so cycles, closures over
// `this` and comparisons with constants all go on working. A snapshot is a list of records, each of them an object's
// note and then its contents. An object that has not changed gives the same record again, which snapshots then share.
(function (isConstant, warn) {
    "use strict";

    const NOTE = Symbol("note");
    const Generator = Object.getPrototypeOf(function* () {}).prototype;
    const [PLAIN, LIST, TABLE, BYTES, VIEW] = [0, 1, 2, 3, 4];
    let pass = 0;
    let closed = []; // The notes of objects that take no new property.

    function kindOf(object) {
        if (Array.isArray(object)) return LIST;
        if (object instanceof Map || object instanceof Set) return TABLE;
        if (object instanceof ArrayBuffer) return BYTES;
        if (ArrayBuffer.isView(object)) return VIEW;
        if (object instanceof WeakMap || object instanceof WeakSet || Generator.isPrototypeOf(object)) warn();
        return PLAIN;
    }

    // This engine searches a Map from end to end, so each object carries its own note. A constant has none.
    function noteOf(object) {
        let note = object[NOTE];
        if (note && note.object === object) return note;
        if (isConstant(object)) return null;
        const open = Object.isExtensible(object);
        note = open ? null : closed.find(known => known.object === object);
        if (note) return note;
        note = {object, kind: kindOf(object), pass: 0, record: [], keys: [], names: []};
        if (open) Object.defineProperty(object, NOTE, {value: note});
        else closed.push(note);
        return note;
    }

    function same(a, b) {
        if (a.length !== b.length) return false;
        for (let i = 0; i < a.length; ++i)
            if (a[i] !== b[i] || (a[i] === 0 && !Object.is(a[i], b[i]))) return false;
        return true;
    }

    // Getters are left out, so that saving runs none. Finding them is slow, so it is done only when the keys change.
    function namesOf(note) {
        const keys = Object.keys(note.object);
        if (!same(keys, note.keys)) {
            note.keys = keys;
            note.names = keys.filter(name => "value" in Object.getOwnPropertyDescriptor(note.object, name));
        }
        return note.names;
    }

    function recordOf(note) {
        const object = note.object;
        const record = [note];
        let end = 1;
        if (note.kind === PLAIN) {
            const names = record[end++] = namesOf(note);
            for (let i = 0; i < names.length; ++i) record[end++] = object[names[i]];
        } else if (note.kind === LIST) {
            for (let i = 0; i < object.length; ++i) record[end++] = object[i];
        } else if (note.kind === TABLE) {
            object.forEach((value, key) => record.push(key, value));
        } else {
            record[1] = note.kind === VIEW ? object.buffer : object.slice(0);
        }
        return record;
    }

    function save(roots) {
        ++pass;
        const notes = [];
        const reach = (values, first) => {
            for (let i = first; i < values.length; ++i) {
                const value = values[i];
                if ((typeof value !== "object" && typeof value !== "function") || value === null) continue;
                const note = noteOf(value);
                if (!note || note.pass === pass) continue;
                note.pass = pass;
                notes[notes.length] = note;
            }
        };
        reach(roots, 0);
        const records = [];
        for (let i = 0; i < notes.length; ++i) {
            const note = notes[i];
            const record = recordOf(note);
            if (!same(note.record, record)) note.record = record;
            records[i] = note.record;
            if (note.kind !== BYTES) reach(record, note.kind === PLAIN ? 2 : 1);
        }
        closed = closed.filter(note => note.pass === pass);
        return records;
    }

    function putBack(record) {
        const note = record[0];
        const object = note.object;
        if (note.kind === PLAIN) {
            const names = record[1];
            const now = namesOf(note);
            let kept = 0; // Names keep their order, which scripts can see.
            while (kept < now.length && now[kept] === names[kept]) ++kept;
            for (let i = kept; i < now.length; ++i) Reflect.deleteProperty(object, now[i]);
            for (let i = 0; i < names.length; ++i) put(object, names[i], record[i + 2], i >= kept);
        } else if (note.kind === LIST) {
            const resized = object.length !== record.length - 1;
            put(object, "length", record.length - 1, false);
            for (let i = 1; i < record.length; ++i) put(object, i - 1, record[i], resized);
        } else if (note.kind === TABLE) {
            object.clear();
            for (let i = 1; i < record.length; i += 2)
                object instanceof Map ? object.set(record[i], record[i + 1]) : object.add(record[i]);
        } else if (note.kind === BYTES) {
            new Uint8Array(object).set(new Uint8Array(record[1]));
        }
    }

    // Reflect, since the object may be frozen.
    function put(object, name, value, always) {
        if (always || object[name] !== value || value === 0) Reflect.set(object, name, value);
    }

    return {save, restore: records => { records.forEach(putBack); }};
})
