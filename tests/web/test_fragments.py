def test_pieces_drawn_for_one_visitor_are_not_shown_to_another_in_the_wrong_language(new_visitor):
    english, turkish = new_visitor(), new_visitor(Accept_Language="tr")
    first = english.get("/").text
    assert " of spades" in first
    assert " of spades" not in turkish.get("/").text
    assert english.get("/").text == first
