/* Makes a tree of the elements that the loader knows, with copies of those that it cannot run. */
#include "reader.h"

#include <string.h>

static bool is_scxml(const struct reader *reader, struct span space) {
    return space.size == 0 || hpsm__span_is(space, SCXML_NAMESPACE) ||
           hpsm__span_is(space, reader->home.text);
}

/* True of a slip for hpsm's namespace too, which must not pass for an editor's. */
static bool means_hpsm(struct xml_name name) {
    return hpsm__span_is(name.prefix, "hpsm") || hpsm__span_skip(&name.space, "urn:hpsm");
}

/* Whether an editor keeps its layout in this element. Qt's namespace varies with its version. */
static bool is_layout(struct xml_name name) {
    static const char *const spaces[] = {
        "http://www.qt.io/2015/02/scxml-ext",
        "http://phrogz.net/visual-scxml",
        "http://phrogz.net/ns/visual-scxml-editor",
        "http://visual-scxml-editor/metadata",
    };
    for (size_t i = 0; i < HPSM_COUNT(spaces); i++)
        if (hpsm__span_is(name.space, spaces[i]))
            return true;
    return hpsm__span_is(name.prefix, "qt") && hpsm__span_is(name.local, "editorinfo");
}

/* Foreign elements are an editor's, but for those that another engine would act on. */
static bool is_passed_over(const struct reader *reader, struct xml_name name) {
    if (is_scxml(reader, name.space) || means_hpsm(name) ||
        hpsm__span_is(name.space, XINCLUDE_NAMESPACE))
        return false;
    return is_layout(name) || !tag_holds_content(reader->open->tag);
}

static void judge_foreign_element(struct loader *loader, const struct element *element,
                                  struct xml_name name) {
    bool is_include = hpsm__span_is(name.space, XINCLUDE_NAMESPACE);
    loader->lacks_other_files = loader->lacks_other_files || is_include;
    if (means_hpsm(name))
        hpsm__scxml_refuse(loader, element, NULL,
                           "<hpsm:%.*s> is unknown: hpsm adds attributes, and no elements",
                           SHOWN(name.local));
    else if (is_include)
        hpsm__scxml_refuse(loader, element, NULL,
                           "<include> is refused, as no other file is ever read: "
                           "expand it first, with xmllint --xinclude");
    else if (loader->purpose != TO_HAND_OVER)
        hpsm__scxml_warn(loader, element->line,
                         "<%.*s> of the namespace %.*s is skipped: if it should do something, "
                         "name a C function in hpsm:action, hpsm:on-enter or hpsm:on-exit",
                         SHOWN(name.local), SHOWN(name.space));
}

static void meet_hidden_element(struct reader *reader, struct xml_name name) {
    if (!reader->warn_of_hidden_tag || !is_scxml(reader, name.space) ||
        !hpsm__scxml_is_tag(name.local))
        return;
    reader->warn_of_hidden_tag = false;
    hpsm__scxml_warn(reader->loader, line_of(reader),
                     "<%.*s> is skipped, as it is inside an element of another namespace",
                     SHOWN(name.local));
}

static enum key find_attribute(struct reader *reader, struct element *element, struct xml_name name,
                               struct span value) {
    bool in_hpsm = hpsm__span_is(name.space, HPSM_NAMESPACE);
    struct raw_attribute attribute = {in_hpsm ? "hpsm:" : "", name.local, value};
    if (in_hpsm || is_scxml(reader, name.space))
        return hpsm__scxml_find_key(reader->loader, element, &attribute);
    if (means_hpsm(name))
        hpsm__scxml_refuse_as(reader->loader, HPSM_E_VERSION, element,
                              &(struct raw_attribute){"hpsm:", name.local, value},
                              "%.*s:%.*s is in the namespace %.*s: this hpsm reads " HPSM_NAMESPACE,
                              SHOWN(name.prefix), SHOWN(name.local), SHOWN(name.space));
    return KEY_NONE;
}

/* Editors keep the line breaks of a long value as references, which XML does not make spaces. */
static const char *on_one_line(char *value) {
    for (char *at = value; at && (at = strpbrk(at, "\t\n\r"));)
        *at = ' ';
    return value;
}

static void add_attribute(struct reader *reader, struct element *element, const char *name,
                          const char *text) {
    hpsm__arena *scratch = &reader->loader->scratch;
    struct span value = hpsm__span_trim(hpsm__span(text));
    enum key key = value.size > 0
                       ? find_attribute(reader, element, hpsm__scxml_split_name(name), value)
                       : KEY_NONE;
    if (key == KEY_NONE)
        return;
    if (element_get(element, key))
        hpsm__scxml_refuse_as(reader->loader, HPSM_E_DUPLICATE, element,
                              KNOWN_ATTRIBUTE(element, key), "<%s> has %s twice",
                              hpsm__scxml_tag_name(element->tag), hpsm__scxml_key_name(key));
    struct attribute *attribute = HPSM__TAKE(scratch, struct attribute, 1);
    if (!attribute)
        return;
    *attribute =
        (struct attribute){key, on_one_line(arena_copy(scratch, value)), element->attributes};
    element->attributes = attribute;
}

static void number_state(struct reader *reader, struct element *element) {
    element->state = (hpsm_id)++reader->loader->state_count;
    if (element->state <= HPSM_MAX_STATES)
        return;
    hpsm__scxml_error(reader->loader, HPSM_E_LIMIT, element->line,
                      "the file has more than %d states, which is the limit: split the chart",
                      HPSM_MAX_STATES);
    stop(reader);
}

static bool is_opaque(enum tag tag) {
    return tag == TAG_DATA || tag == TAG_OTHER;
}

/* Whether an element is a command with no commands inside it. */
static bool is_plain_command(const struct element *element) {
    enum tag tag = element->tag;
    return element->parent && tag_holds_content(element->parent->tag) && tag != TAG_IF &&
           tag != TAG_ELSEIF && tag != TAG_ELSE;
}

static bool has_own_unrun_list(const struct element *element) {
    if (element->tag == TAG_TRANSITION)
        return element->parent->tag != TAG_INITIAL && element->parent->tag != TAG_HISTORY;
    return element->tag == TAG_SCXML || tag_is_state(element->tag) || is_plain_command(element);
}

/* Gives the copy, whose children and text follow if it is `whole`; NULL if the load must stop. */
static const hpsm_scxml_element *copy_element(struct reader *reader, struct xml_name name,
                                              const XML_Char **attributes, bool whole) {
    if (is_scxml(reader, name.space))
        name.space = hpsm__span("");
    struct copy *copy = hpsm__scxml_copy_tag(&reader->copier, line_of(reader), name, attributes);
    if (!copy) {
        stop(reader);
        return NULL;
    }
    if (whole) {
        hpsm__scxml_open_copy(&reader->copier, copy);
        reader->copied_depth = reader->depth;
    }
    return &copy->element;
}

/* Sets what an element needs in order to be shown or handed over. False if the load must stop. */
static bool keep_source(struct reader *reader, struct element *element, struct xml_name name,
                        const XML_Char **attributes) {
    struct loader *loader = reader->loader;
    enum tag tag = element->tag;
    bool showing = loader->purpose == TO_SHOW;
    bool may_be_handed = loader->purpose == TO_HAND_OVER && (tag == TAG_SEND || tag == TAG_CANCEL);
    bool whole = is_opaque(tag) || may_be_handed || (showing && is_plain_command(element));
    if (showing)
        element->unrun = has_own_unrun_list(element)
                             ? HPSM__TAKE(&loader->scratch, struct unrun_list, 1)
                             : element->parent->unrun;
    if (whole || showing)
        element->copy = copy_element(reader, name, attributes, whole);
    if (may_be_handed)
        element->handed = hpsm__scxml_has_expression(element) ||
                          (tag == TAG_SEND && hpsm__scxml_sends_outside(element));
    if (tag == TAG_CANCEL && element->handed)
        loader->cancels_by_expression = true;
    return !reader->stopped;
}

/* Gives NULL if the load must stop. */
static struct element *add_element(struct reader *reader, enum tag tag, struct xml_name name,
                                   const XML_Char **attributes) {
    struct element *parent = reader->open;
    struct element *element = HPSM__TAKE(&reader->loader->scratch, struct element, 1);
    if (!element)
        return NULL;
    *element = (struct element){.tag = tag, .line = line_of(reader), .parent = parent};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
    } else {
        element->state = HPSM_ROOT;
        reader->loader->root = element;
    }
    return keep_source(reader, element, name, attributes) ? element : NULL;
}

static void open_element(struct reader *reader, enum tag tag, struct xml_name name,
                         const XML_Char **attributes) {
    struct element *element = add_element(reader, tag, name, attributes);
    if (!element)
        return;
    reader->open = element;
    if (tag_is_state(tag))
        number_state(reader, element);
    for (; *attributes; attributes += 2)
        add_attribute(reader, element, attributes[0], attributes[1]);
}

static void open_opaque(struct reader *reader, enum tag tag, struct xml_name name,
                        const XML_Char **attributes) {
    struct element *element = add_element(reader, tag, name, attributes);
    reader->skipping = 1;
    if (!element)
        return;
    if (tag == TAG_DATA)
        reader->loader->has_data = true;
    else if (is_scxml(reader, name.space))
        hpsm__scxml_judge_other(reader->loader, element);
    else
        judge_foreign_element(reader->loader, element, name);
}

/* Meets an element that gets no place in the tree. */
static void skip_element(struct reader *reader, struct xml_name name, const XML_Char **attributes) {
    reader->skipping++;
    if (reader->copier.open && reader->copied_depth + 1 == reader->depth && !is_layout(name))
        copy_element(reader, name, attributes, true);
}

static void open_root(struct reader *reader, struct xml_name name, const XML_Char **attributes) {
    struct loader *loader = reader->loader;
    if (!hpsm__span_is(name.local, "scxml")) {
        hpsm__scxml_error(loader, HPSM_E_FORMAT, line_of(reader),
                          "the root element is <%.*s>, not <scxml>: this is not an SCXML file",
                          SHOWN(name.local));
        stop(reader);
        return;
    }
    if (!is_scxml(reader, name.space))
        hpsm__scxml_warn(loader, line_of(reader), "the namespace %.*s is read as " SCXML_NAMESPACE,
                         SHOWN(name.space));
    reader->home = hpsm__span(arena_copy(&loader->scratch, name.space));
    open_element(reader, TAG_SCXML, name, attributes);
}

static void open_child(struct reader *reader, struct xml_name name, const XML_Char **attributes) {
    bool passed_over = is_passed_over(reader, name);
    enum tag tag = TAG_OTHER;
    if (is_scxml(reader, name.space))
        tag = hpsm__scxml_find_tag(reader->open->tag, name.local);
    reader->warn_of_hidden_tag = passed_over && !is_layout(name);
    if (passed_over)
        skip_element(reader, name, attributes);
    else if (is_opaque(tag))
        open_opaque(reader, tag, name, attributes);
    else
        open_element(reader, tag, name, attributes);
}

void XMLCALL hpsm__scxml_on_start(void *user, const XML_Char *text, const XML_Char **attributes) {
    struct reader *reader = user;
    struct xml_name name = hpsm__scxml_split_name(text);
    reader->warned_of_text = false;
    if (++reader->depth > HPSM_SCXML_MAX_NESTING) {
        hpsm__scxml_error(reader->loader, HPSM_E_LIMIT, line_of(reader),
                          "elements are nested more than %d deep, which is the limit",
                          HPSM_SCXML_MAX_NESTING);
        stop(reader);
    } else if (reader->skipping) {
        skip_element(reader, name, attributes);
        meet_hidden_element(reader, name);
    } else if (reader->open) {
        open_child(reader, name, attributes);
    } else {
        open_root(reader, name, attributes);
    }
    if (out_of_memory(reader->loader))
        stop(reader);
}

void XMLCALL hpsm__scxml_on_end(void *user, const XML_Char *name) {
    struct reader *reader = user;
    (void)name;
    if (reader->stopped) /* expat still ends an empty element whose start stopped it. */
        return;
    if (reader->copier.open && reader->copied_depth == reader->depth) {
        hpsm__scxml_close_copy(&reader->copier);
        reader->copied_depth--;
    }
    reader->depth--;
    reader->warned_of_text = false;
    if (reader->skipping)
        reader->skipping--;
    else
        reader->open = reader->open->parent;
}

void XMLCALL hpsm__scxml_on_text(void *user, const XML_Char *bytes, int size) {
    struct reader *reader = user;
    struct span text = hpsm__span_trim((struct span){bytes, (size_t)size});
    if (reader->copier.open && reader->copied_depth == reader->depth)
        hpsm__scxml_copy_text(&reader->copier, (struct span){bytes, (size_t)size});
    if (text.size == 0 || reader->stopped || reader->skipping || reader->warned_of_text)
        return;
    if (reader->open->handed)
        return;
    reader->warned_of_text = true;
    hpsm__scxml_warn(reader->loader, line_of(reader), "the text \"%.*s\" inside <%s> is ignored",
                     SHOWN(text), hpsm__scxml_tag_name(reader->open->tag));
}
