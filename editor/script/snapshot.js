// Saves all that some objects reach, and puts it back in place: objects keep their identity, so cycles, closures over
// `this` and comparisons with constants all go on working. A snapshot is a list of records, each of them an object
// followed by its contents. An object that has not changed gives the same record again, which snapshots then share.
(function (isConstant, warn) {
    "use strict";

    const NOTE = Symbol("note");
    const Generator = Object.getPrototypeOf(function* () {}).prototype;
    const bytesOf = object => new Uint8Array(object);
    let pass = 0;
    let closed = []; // The notes of objects that take no new property.

    // This engine searches a Map from end to end, so each object carries its own note.
    function noteOf(object) {
        let note = object[NOTE];
        if (note && note.object === object) return note;
        const open = Object.isExtensible(object);
        note = open ? null : closed.find(known => known.object === object);
        if (note) return note;
        note = {object, pass: 0, record: null};
        if (open) Object.defineProperty(object, NOTE, {value: note});
        else closed.push(note);
        return note;
    }

    function recordOf(object) {
        const record = [object];
        if (Array.isArray(object)) {
            for (let i = 0; i < object.length; ++i) record.push(object[i]);
        } else if (object instanceof Map || object instanceof Set) {
            object.forEach((value, key) => record.push(key, value));
        } else if (object instanceof ArrayBuffer) {
            record.push(object.slice(0));
        } else {
            if (object instanceof WeakMap || object instanceof WeakSet || Generator.isPrototypeOf(object)) warn();
            for (const name of Object.keys(object)) {
                const property = Object.getOwnPropertyDescriptor(object, name);
                if (!property.get && !property.set) record.push(name, property.value);
            }
        }
        return record;
    }

    function same(a, b) {
        if (!a || a.length !== b.length) return false;
        for (let i = 1; i < a.length; ++i)
            if (!Object.is(a[i], b[i])) return false;
        return true;
    }

    function save(roots) {
        ++pass;
        const notes = [];
        const reach = value => {
            if ((typeof value !== "object" && typeof value !== "function") || value === null || isConstant(value)) return;
            const note = noteOf(ArrayBuffer.isView(value) ? value.buffer : value);
            if (note.pass !== pass) notes.push(note);
            note.pass = pass;
        };
        roots.forEach(reach);
        const records = [];
        for (let i = 0; i < notes.length; ++i) {
            const note = notes[i];
            const record = recordOf(note.object);
            if (!same(note.record, record)) note.record = record;
            records.push(note.record);
            if (note.object instanceof ArrayBuffer) continue;
            for (let j = 1; j < record.length; ++j) reach(record[j]);
        }
        closed = closed.filter(note => note.pass === pass);
        return records;
    }

    function putBack(record) {
        const object = record[0];
        if (object instanceof ArrayBuffer) return bytesOf(object).set(bytesOf(record[1]));
        const now = recordOf(object);
        if (same(now, record)) return;
        if (Array.isArray(object)) {
            Reflect.set(object, "length", record.length - 1);
            for (let i = 1; i < record.length; ++i) Reflect.set(object, i - 1, record[i]);
        } else if (object instanceof Map || object instanceof Set) {
            object.clear();
            for (let i = 1; i < record.length; i += 2)
                object instanceof Map ? object.set(record[i], record[i + 1]) : object.add(record[i]);
        } else {
            let kept = 1; // Names keep their order, which scripts can see.
            while (kept < now.length && now[kept] === record[kept]) kept += 2;
            for (let i = kept; i < now.length; i += 2) Reflect.deleteProperty(object, now[i]);
            for (let i = 1; i < record.length; i += 2) Reflect.set(object, record[i], record[i + 1]);
        }
    }

    return {save, restore: records => { records.forEach(putBack); }};
})
