"""What browsers and crawlers ask for by themselves."""
