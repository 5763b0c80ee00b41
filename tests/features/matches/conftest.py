import pytest


def named(name):
    @pytest.fixture
    def visitor_with_a_name(new_visitor):
        visitor = new_visitor()
        visitor.rename(name)
        return visitor

    return visitor_with_a_name


ann, bo, cy = named("Ann"), named("Bo"), named("Cy")
