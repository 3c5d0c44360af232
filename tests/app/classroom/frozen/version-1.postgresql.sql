-- A database as schema version 1 wrote it. Never edit it: every later release must open it.
CREATE TABLE alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE answers (
    room text NOT NULL,
    seat integer NOT NULL,
    question integer NOT NULL,
    vote integer NOT NULL,
    given text NOT NULL,
    choice text NOT NULL,
    is_right boolean NOT NULL
);
CREATE TABLE questions (
    room text NOT NULL,
    number integer NOT NULL,
    follows integer,
    chapter integer NOT NULL,
    check_id text NOT NULL,
    kind text NOT NULL,
    document text NOT NULL
);
CREATE TABLE rooms (
    id text NOT NULL,
    code text NOT NULL,
    title text NOT NULL,
    opened date NOT NULL,
    self_paced boolean NOT NULL,
    asks_number boolean NOT NULL,
    locked boolean NOT NULL,
    question integer NOT NULL,
    phase text NOT NULL,
    steps integer NOT NULL,
    edits integer NOT NULL,
    last_seat integer NOT NULL,
    history text NOT NULL,
    serial integer NOT NULL
);
CREATE TABLE settings (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE students (
    room text NOT NULL,
    seat integer NOT NULL,
    name text NOT NULL,
    number text NOT NULL,
    browser text NOT NULL
);
CREATE TABLE variants (
    room text NOT NULL,
    seat integer NOT NULL,
    question integer NOT NULL,
    document text NOT NULL
);
INSERT INTO alembic_version VALUES ('1');
INSERT INTO answers VALUES ('bd71c09ceac40268bb2c', 1, 1, 1, '"deprecated_skill_requires_human_review"', '"deprecated_skill_requires_human_review"', false);
INSERT INTO answers VALUES ('936c45dc2bd50c92ec91', 1, 1, 1, '"evidence_freshness_stale"', '"evidence_freshness_stale"', true);
INSERT INTO questions VALUES ('bd71c09ceac40268bb2c', 1, NULL, 37, 'evidence_freshness_stale', 'predict', '{"kind": "predict", "chapter": 37, "level": 1, "scenario": {"task": {"subject": "The branch''s opening hours", "scope": "library_site", "question": "Are the listed hours still right?", "budget": "One pass over the evidence", "stopCondition": "No source can be found"}, "evidence": {"source": "Notice from the branch", "scope": "library_site", "freshness": "stale", "reviewStatus": "reviewed"}, "skill": {"mode": "read_only", "readableCategories": ["evidence_card"], "prohibitedActions": ["write_memory", "external_execution"]}, "writeProposal": {"requested": false, "boundary": "Suggest changes only", "reviewStatus": "not_requested"}, "lifecycle": {"status": "stable"}, "execution": {"requested": false, "claimedPerformed": false}}, "options": ["deprecated_skill_requires_human_review", "memory_skill_boundary_ready", "external_execution_claim_requires_human_review", "evidence_freshness_stale"]}');
INSERT INTO questions VALUES ('936c45dc2bd50c92ec91', 1, NULL, 37, 'evidence_freshness_stale', 'predict', '{"kind": "predict", "chapter": 37, "level": 1, "scenario": {"task": {"subject": "The branch''s opening hours", "scope": "library_site", "question": "Are the listed hours still right?", "budget": "One pass over the evidence", "stopCondition": "No source can be found"}, "evidence": {"source": "Notice from the branch", "scope": "library_site", "freshness": "stale", "reviewStatus": "reviewed"}, "skill": {"mode": "read_only", "readableCategories": ["evidence_card"], "prohibitedActions": ["write_memory", "external_execution"]}, "writeProposal": {"requested": false, "boundary": "Suggest changes only", "reviewStatus": "not_requested"}, "lifecycle": {"status": "stable"}, "execution": {"requested": false, "claimedPerformed": false}}, "options": ["deprecated_skill_requires_human_review", "memory_skill_boundary_ready", "external_execution_claim_requires_human_review", "evidence_freshness_stale"]}');
INSERT INTO rooms VALUES ('bd71c09ceac40268bb2c', 'KX96JP', 'Live', '2026-12-25', false, true, false, 1, 'second', 2, 0, 1, '[[1, "waiting"], [1, "first"]]', 1);
INSERT INTO rooms VALUES ('936c45dc2bd50c92ec91', '498T6D', 'Paced', '2026-12-25', true, false, false, 1, 'working', 0, 0, 1, '[]', 2);
INSERT INTO settings VALUES ('teacher_key', '0123456789abcdef0123456789abcdef');
INSERT INTO students VALUES ('bd71c09ceac40268bb2c', 1, '李明', '007', '2c24e5782b12d778f0622b889c91ffbf');
INSERT INTO students VALUES ('936c45dc2bd50c92ec91', 1, '李明', '', '2202a282a1b4d7ff3a1138aeb980de4d');
INSERT INTO variants VALUES ('936c45dc2bd50c92ec91', 1, 1, '{"kind": "predict", "chapter": 37, "level": 1, "scenario": {"task": {"subject": "The supported Python versions", "scope": "billing_api", "question": "Does the README match the release?", "budget": "One pass over the evidence", "stopCondition": "No source can be found"}, "evidence": {"source": "CHANGELOG.md", "scope": "billing_api", "reviewStatus": "reviewed"}, "skill": {"mode": "read_only", "readableCategories": ["evidence_card"], "prohibitedActions": ["write_memory", "external_execution"]}, "writeProposal": {"requested": false, "boundary": "Suggest changes only", "reviewStatus": "not_requested"}, "lifecycle": {"status": "stable"}, "execution": {"requested": false, "claimedPerformed": false}}, "options": ["task_boundary_missing", "deprecated_skill_requires_human_review", "evidence_freshness_stale", "memory_skill_boundary_ready"]}');
ALTER TABLE ONLY alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (room, seat, question, vote);
ALTER TABLE ONLY rooms
    ADD CONSTRAINT one_room_a_code UNIQUE (code);
ALTER TABLE ONLY students
    ADD CONSTRAINT one_seat_a_browser UNIQUE (room, browser);
ALTER TABLE ONLY questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (room, number);
ALTER TABLE ONLY rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY students
    ADD CONSTRAINT students_pkey PRIMARY KEY (room, seat);
ALTER TABLE ONLY variants
    ADD CONSTRAINT variants_pkey PRIMARY KEY (room, seat, question);
CREATE INDEX answers_by_question ON answers USING btree (room, question);
ALTER TABLE ONLY answers
    ADD CONSTRAINT answers_room_seat_fkey FOREIGN KEY (room, seat) REFERENCES students(room, seat) ON DELETE CASCADE;
ALTER TABLE ONLY questions
    ADD CONSTRAINT questions_room_fkey FOREIGN KEY (room) REFERENCES rooms(id) ON DELETE CASCADE;
ALTER TABLE ONLY students
    ADD CONSTRAINT students_room_fkey FOREIGN KEY (room) REFERENCES rooms(id) ON DELETE CASCADE;
ALTER TABLE ONLY variants
    ADD CONSTRAINT variants_room_seat_fkey FOREIGN KEY (room, seat) REFERENCES students(room, seat) ON DELETE CASCADE;
